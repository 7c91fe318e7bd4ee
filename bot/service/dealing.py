"""New decks, and ids for the games that no request of their own begins."""

import secrets

from bot.engine import Deck
from bot.engine.board import SLOTS

_DISCORD_EPOCH = 1_420_070_400
_IDS_A_SECOND = 1000 << 22


def fresh_deck() -> str:
    """As much of a new shuffle as a game can use."""
    return str(Deck(Deck.shuffled().cards[: len(SLOTS)]))


def fresh_id(now: int) -> int:
    """An id that sorts by time among Discord's own."""
    return (now - _DISCORD_EPOCH) * _IDS_A_SECOND + secrets.randbelow(_IDS_A_SECOND)
