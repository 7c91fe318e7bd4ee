"""Phrases that Discord, alt text and the terminal share."""

from datetime import date

from bot.engine import Card, Rules
from bot.engine.board import GRID, MARK
from bot.engine.cards import RANKS
from bot.engine.totals import Total

_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_NAMES = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


def count(number: int, noun: str) -> str:
    """`1 point`, `2 points`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rank_name(number: int) -> str:
    """`9`, `Queen`: a duel's card, numbered 1 to 13."""
    return _RANK_NAMES.get(RANKS[number - 1], str(number))


def card_name(card: Card) -> str:
    """`Queen of Hearts`."""
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"


def day_name(day: date) -> str:
    """`25 December`."""
    return f"{day.day} {day:%B}"


def slot_name(slot: int) -> str:
    return f"slot {slot}" if slot in GRID else f"discard slot {slot}"


def score(total: Total) -> str:
    """`17`, `17 (soft)`, `24 (bust)`."""
    return f"{total.value}{' (bust)' if total.bust else ' (soft)' if total.soft else ''}"


def against_mark(points: int) -> str:
    if points == MARK:
        return f"level with the mark of {MARK}"
    return f"{abs(points - MARK)} {'above' if points > MARK else 'short of'} the mark of {MARK}"


def against_par(points: int, par: int) -> str:
    if points > par:
        return f"Par {par}. You beat the coach by {points - par}!"
    if points == par:
        return f"Par {par}. You matched the coach!"
    return f"Par {par}. The coach scored {par - points} more on the same cards."


def optional_rules(rules: Rules) -> list[str]:
    """The rules that differ from Classic."""
    phrases = {
        "aces count 1 or 11": rules.soft_aces,
        "two cards to start": rules.two_cards,
        "first card face up": rules.face_up,
    }
    return [phrase for phrase, on in phrases.items() if on]
