"""What a hand of cards adds up to, in either game."""

from collections.abc import Sequence
from dataclasses import dataclass

LIMIT = 21


@dataclass(frozen=True, slots=True)
class Total:
    """A hand's best total. It is soft while an ace counts 11."""

    value: int
    soft: bool = False

    @property
    def bust(self) -> bool:
        return self.value > LIMIT


def total_of(values: Sequence[int], *, soft_aces: bool = True) -> Total:
    """Add card values (aces low), raising one ace to 11 if that is allowed and fits."""
    low = sum(values)
    if soft_aces and 1 in values and low + 10 <= LIMIT:
        return Total(low + 10, soft=True)
    return Total(low)
