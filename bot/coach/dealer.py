"""How the bot plays a duel, from its own view alone."""

from bot.engine import Action, DuelView, Refusal
from bot.engine.duel import other

# The lowest hard total to stand on, by how many Hits the other player has taken. Standing early
# is cheap while they are still drawing: they may bust, and the dealer is asked again.
_WHILE_THEY_DRAW = {False: (15, 15, 15, 16, 17), True: (16, 16, 17)}  # By whether aces are soft.
_ONCE_THEY_STAND = {False: 17, True: 18}
_SOFT = 19


def best_action(view: DuelView) -> Action:
    """Hit or Stand, for the player whose view this is."""
    if view.player is None:
        raise Refusal("A spectator has no move.")
    total, theirs = view.total(view.player), view.actions_of(other(view.player))
    if total.soft:
        enough = _SOFT
    elif theirs[-1:] == (Action.STAND,):
        enough = _ONCE_THEY_STAND[view.rules.soft_aces]
    else:
        steps = _WHILE_THEY_DRAW[view.rules.soft_aces]
        enough = steps[min(theirs.count(Action.HIT), len(steps) - 1)]
    return Action.HIT if total.value < enough else Action.STAND
