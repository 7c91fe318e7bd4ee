"""Blackjack Solitaire: one card at a time into a grid of nine hands."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.engine.board import GRID, HANDS, SLOTS, Hand
from bot.engine.cards import Card, Deck
from bot.engine.refusals import BadDeck, GameOver, SlotTaken, UnknownSlot
from bot.engine.totals import total_of


@dataclass(frozen=True)
class SolitaireView:
    """What the player can see: the board and the card to place, never the cards to come."""

    board: tuple[Card | None, ...]
    card: Card | None
    last_slot: int | None = None

    def at(self, slot: int) -> Card | None:
        """The card in a slot, numbered from 1."""
        return self.board[slot - 1]

    @property
    def is_over(self) -> bool:
        return self.card is None

    @property
    def legal_slots(self) -> tuple[int, ...]:
        return () if self.is_over else tuple(slot for slot in SLOTS if not self.at(slot))

    @cached_property
    def hands(self) -> tuple[Hand, ...]:
        """The four rows, then the five columns."""
        values = [card.value if card else 0 for card in self.board]
        hands = []
        for name, slots in HANDS.items():
            held = [values[slot - 1] for slot in slots if values[slot - 1]]
            hands.append(Hand(name, slots, len(held), total_of(held)))
        return tuple(hands)

    @property
    def score(self) -> int:
        return sum(hand.points for hand in self.hands)


@dataclass(frozen=True)
class Solitaire:
    """A game, held as its deal and the slots chosen so far. Illegal moves are refused."""

    deck: Deck = field(repr=False)
    moves: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", tuple(self.moves))
        if len(self.deck.cards) < len(SLOTS):
            raise BadDeck(
                f"A game needs {len(SLOTS)} to 52 cards, and this deck has {len(self.deck.cards)}."
            )
        free = len(GRID)
        for turn, slot in enumerate(self.moves):
            if not free:
                raise GameOver
            if type(slot) is not int or slot not in SLOTS:
                raise UnknownSlot(f"There is no such slot. Choose one from 1 to {SLOTS[-1]}.")
            if (first := self.moves.index(slot)) < turn:
                kind = "Slot" if slot in GRID else "Discard slot"
                raise SlotTaken(
                    f"{kind} {slot} is already taken by {self.deck.cards[first]}. "
                    "Choose a free slot."
                )
            free -= slot in GRID

    def place(self, slot: int) -> "Solitaire":
        """The game after the current card goes into `slot`."""
        return Solitaire(self.deck, (*self.moves, slot))

    @property
    def is_over(self) -> bool:
        return sum(slot in GRID for slot in self.moves) == len(GRID)

    @property
    def score(self) -> int:
        """The nine hands' points as they stand; final once the game is over."""
        return self.view().score

    def view(self) -> SolitaireView:
        """What the player may know."""
        placed = dict(zip(self.moves, self.deck.cards, strict=False))
        return SolitaireView(
            board=tuple(map(placed.get, SLOTS)),
            card=None if self.is_over else self.deck.cards[len(self.moves)],
            last_slot=self.moves[-1] if self.moves else None,
        )
