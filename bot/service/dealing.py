"""New decks."""

from bot.engine import Deck
from bot.engine.board import SLOTS


def fresh_deck() -> str:
    """As much of a new shuffle as a game can use."""
    return str(Deck(Deck.shuffled().cards[: len(SLOTS)]))
