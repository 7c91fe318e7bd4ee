"""A member's run of puzzles, and a game beside its best rival."""

from dataclasses import dataclass
from functools import cached_property

from bot.engine import Deck, Solitaire

NEXT_DAY = 20 * 3600  # How long a mistake waits before it comes back.


@dataclass(frozen=True)
class Position:
    """A game stopped before one of its moves."""

    deck: str
    moves: tuple[int, ...]
    game_id: int | None = None  # Set if it is one of the member's own mistakes.

    @cached_property
    def state(self) -> Solitaire:
        return Solitaire(Deck.parse(self.deck), self.moves)


@dataclass(frozen=True)
class Run:
    """The latest puzzle, and how many in a row were solved up to it."""

    puzzle_id: int
    position: Position
    right: tuple[int, ...]
    picked: int | None = None
    length: int = 0
    best: int = 0

    @property
    def is_solved(self) -> bool:
        return self.picked in self.right


@dataclass(frozen=True)
class RunSnapshot:
    run: Run | None
    as_text: bool
    own_mistake: Position | None = None  # One that is due to come back.
    was_outdated: bool = False  # The press was for an earlier puzzle, and did not count.

    @property
    def needs_puzzle(self) -> bool:
        return self.run is None or self.run.picked is not None

    @property
    def next_level(self) -> int:
        """How long the run will be when the next puzzle is posed."""
        return self.run.length if self.run and self.run.is_solved else 0
