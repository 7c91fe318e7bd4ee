"""Playing cards, and a deck of them."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from bot.engine.refusals import BadCard, BadDeck

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")

# Phones put an invisible selector after a suit symbol.
_SUIT_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def value_of(number: int) -> int:
    """What a card numbered 1 (ace) to 13 (king) counts, with the ace low."""
    return min(number, 10)


@dataclass(frozen=True, slots=True)
class Card:
    """One card, written rank then suit: `AS`, `10H`."""

    rank: str
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in RANKS or self.suit not in SUITS:
            raise _not_a_card(str(self))

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card in either case, with `10` or `T`, and a suit's letter or symbol."""
        card = _BY_NAME.get(text) or _BY_NAME.get(text.strip().upper().translate(_SUIT_SYMBOLS))
        if card is None:
            raise _not_a_card(text)
        return card

    @property
    def value(self) -> int:
        """What the card counts, with the ace low."""
        return value_of(RANKS.index(self.rank) + 1)

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


def _not_a_card(text: str) -> BadCard:
    # repr() keeps terminal escapes out of the message.
    return BadCard(f"{text[:20]!r} is not a card. Write a rank and a suit, like AS, 10H or QD.")


ALL_CARDS = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_BY_NAME = {str(card): card for card in ALL_CARDS} | {f"T{s}": Card("10", s) for s in SUITS}


@dataclass(frozen=True, slots=True, init=False)
class Deck:
    """Distinct cards, dealt in the order given."""

    cards: tuple[Card, ...]

    def __init__(self, cards: Iterable[Card]) -> None:
        object.__setattr__(self, "cards", tuple(cards))
        if len(set(self.cards)) < len(self.cards):
            repeated = next(card for card in self.cards if self.cards.count(card) > 1)
            raise BadDeck(f"{repeated} is in the deck twice. List each card once.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read cards separated by spaces or commas."""
        return cls(map(Card.parse, text.replace(",", " ").split()))

    @classmethod
    def shuffled(cls, rng: random.Random | None = None) -> Self:
        """All 52 cards, shuffled by `rng` or else by the operating system."""
        return cls((rng or random.SystemRandom()).sample(ALL_CARDS, len(ALL_CARDS)))

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))
