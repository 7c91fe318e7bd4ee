"""The rules of both games: immutable values, no I/O, no clock."""

from bot.engine.cards import Card, Deck
from bot.engine.duel import Action, Duel, DuelView, Ending, Outcome, Rules
from bot.engine.refusals import (
    BadCard,
    BadDeck,
    GameOver,
    NotYourTurn,
    Refusal,
    SlotTaken,
    UnknownSlot,
)
from bot.engine.solitaire import Solitaire, SolitaireView

__all__ = [
    "Action",
    "BadCard",
    "BadDeck",
    "Card",
    "Deck",
    "Duel",
    "DuelView",
    "Ending",
    "GameOver",
    "NotYourTurn",
    "Outcome",
    "Refusal",
    "Rules",
    "SlotTaken",
    "Solitaire",
    "SolitaireView",
    "UnknownSlot",
]
