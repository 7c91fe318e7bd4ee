"""The solitaire board: its slots, its nine hands and what a hand is worth."""

from dataclasses import dataclass

from bot.engine.totals import LIMIT, Total

GRID = range(1, 17)
DISCARDS = range(17, 21)
SLOTS = range(1, 21)
LAYOUT = (
    (1, 2, 3, 4, 5),
    (6, 7, 8, 9, 10),
    (None, 11, 12, 13, None),
    (None, 14, 15, 16, None),
)
ROWS = tuple(tuple(slot for slot in row if slot) for row in LAYOUT)
COLUMNS = tuple(tuple(slot for slot in column if slot) for column in zip(*LAYOUT, strict=True))
HANDS = {f"Row {n}": row for n, row in enumerate(ROWS, 1)} | {
    f"Column {n}": column for n, column in enumerate(COLUMNS, 1)
}
MARK = 30  # The score that the original game asks you to beat.
BLACKJACK = 10
_POINTS = {21: 7, 20: 5, 19: 4, 18: 3, 17: 2}


def points_for(total: Total, cards: int) -> int:
    """The points that a hand of this many cards earns with this total."""
    if total.bust:
        return 0
    if total.value == LIMIT and cards == 2:
        return BLACKJACK
    return _POINTS.get(total.value, 1)


@dataclass(frozen=True, slots=True)
class Hand:
    """One row or column as it stands."""

    name: str
    slots: tuple[int, ...]
    filled: int
    total: Total

    @property
    def is_full(self) -> bool:
        return self.filled == len(self.slots)

    @property
    def points(self) -> int:
        """What the hand scores if its total stays as it is."""
        return points_for(self.total, len(self.slots)) if self.filled else 0

    @property
    def is_blackjack(self) -> bool:
        return len(self.slots) == 2 and self.total.value == LIMIT
