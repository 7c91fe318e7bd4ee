"""The solitaire board as a grid of plain text."""

from collections.abc import Callable

from bot.engine import Card, SolitaireView
from bot.engine.board import DISCARDS, LAYOUT

_corners = iter(DISCARDS)
# The shape of the buttons and of the picture: the discards fill the corners that the grid leaves.
KEYPAD = tuple(tuple(slot or next(_corners) for slot in row) for row in LAYOUT)


def grid(
    view: SolitaireView,
    paint: Callable[[Card, str], str] = lambda _, text: text,
    discards: str = "Discards",
) -> str:
    """The grid and the discards. `paint` may colour a card after it is padded."""

    def cell(slot: int | None, width: int = 3) -> str:
        card = view.at(slot) if slot else None
        text = str(card or slot or "N/A").rjust(width)
        return paint(card, text) if card else text

    rows = ["  ".join(map(cell, row)) for row in LAYOUT]
    return "\n".join([*rows, "", f"{discards}: " + "  ".join(cell(slot, 0) for slot in DISCARDS)])
