"""A member's usual score, which every result is measured against."""

from collections.abc import Sequence
from statistics import median

LATEST, FEWEST = 10, 3  # Games.


def usual(scores: Sequence[int]) -> int | None:
    """The median of the latest of these, which are oldest first. A half is rounded up."""
    if len(scores) < FEWEST:
        return None
    return int((2 * median(scores[-LATEST:]) + 1) // 2)


def new_high(scores: Sequence[int]) -> int | None:
    """The usual score, if the last of these games has lifted it higher than it has ever been."""
    now = usual(scores)
    if now is None or len(scores) == FEWEST:
        return None
    # Going backwards, the very first step usually settles it.
    for end in range(len(scores) - 1, FEWEST - 1, -1):
        earlier = usual(scores[max(end - LATEST, 0) : end])
        if earlier is not None and earlier >= now:
            return None
    return now
