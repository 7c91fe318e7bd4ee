"""The names of cards, slots, hands and totals, for use inside sentences."""

from bot.engine import Card
from bot.engine.board import GRID, ROWS
from bot.engine.totals import Total
from bot.language import Language


def rank_name(lang: Language, rank: str) -> str:
    """`9`, `Queen`."""
    match rank:
        case "A":
            return lang.say_as("card", "Ace")
        case "J":
            return lang.say_as("card", "Jack")
        case "Q":
            return lang.say_as("card", "Queen")
        case "K":
            return lang.say_as("card", "King")
    return rank


def card_name(lang: Language, card: Card) -> str:
    """`Queen of Hearts`."""
    rank = rank_name(lang, card.rank)
    match card.suit:
        case "S":
            # Translators: {rank} is a number from 2 to 10, or Ace, Jack, Queen or King.
            return lang.say("{rank} of Spades", rank=rank)
        case "H":
            return lang.say("{rank} of Hearts", rank=rank)
        case "D":
            return lang.say("{rank} of Diamonds", rank=rank)
    return lang.say("{rank} of Clubs", rank=rank)


def slot_name(lang: Language, slot: int) -> str:
    if slot in GRID:
        # Translators: used inside sentences. One that starts a sentence is capitalised for you.
        return lang.say("slot {number}", number=slot)
    return lang.say("discard slot {number}", number=slot)


def hand_name(lang: Language, hand: int) -> str:
    """For an index into a view's hands."""
    if hand < len(ROWS):
        # Translators: used inside sentences. One that starts a sentence is capitalised for you.
        return lang.say("row {number}", number=hand + 1)
    return lang.say("column {number}", number=hand - len(ROWS) + 1)


def total_name(lang: Language, total: Total) -> str:
    """`17`, `17 (soft)`, `24 (bust)`."""
    if total.bust:
        return lang.say("{total} (bust)", total=total.value)
    if total.soft:
        # Translators: a total is soft while an ace in it counts 11.
        return lang.say("{total} (soft)", total=total.value)
    return str(total.value)


def points_name(lang: Language, points: int) -> str:
    return lang.plural("{count} point", "{count} points", points)


def capitalised(sentence: str) -> str:
    # str.capitalize would also lower the rest, such as German nouns.
    return sentence[:1].upper() + sentence[1:]
