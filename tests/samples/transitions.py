"""Where each button leads, for the test that a second tap on the same spot costs nothing."""

from bot.core.press import Press

# For each kind of press, the samples that it can redraw its message as. The list is empty if the
# screen keeps its kind, or the answer is a new message. A key that also names the pressed sample
# holds for that sample alone. A module's TRANSITIONS must cover every press.
Transitions = dict[type[Press] | tuple[str, type[Press]], list[str]]
