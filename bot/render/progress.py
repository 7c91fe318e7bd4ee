"""How far a solitaire game has come, as its picture and its text both tell it."""

from bot.engine import SolitaireView
from bot.engine.board import GRID
from bot.engine.cards import ALL_CARDS

_TENS = sum(card.value == 10 for card in ALL_CARDS)
_ACES = sum(card.value == 1 for card in ALL_CARDS)


def is_complete(view: SolitaireView) -> bool:
    """Whether the grid is full. A solved lesson has neither a full grid nor a card to place."""
    return all(view.at(slot) for slot in GRID)


def unseen(view: SolitaireView) -> tuple[int, int]:
    """How many tens and how many aces could still come."""
    seen = [card.value for card in (*view.board, view.card) if card]
    return _TENS - seen.count(10), _ACES - seen.count(1)
