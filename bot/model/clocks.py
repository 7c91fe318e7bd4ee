"""What timed work needs to know of a duel, party or challenge.

A turn or a deal is timed only while the bot could show it and hear its players. Each sweep
that finds it so ticks its clock, and a gap between two ticks is time that the players get back.
"""

from dataclasses import dataclass
from enum import StrEnum

SWEEP_SECONDS = 5
_LONGEST_GAP = SWEEP_SECONDS + 3


class Timed(StrEnum):
    DUEL = "duel"
    PARTY = "party"
    CHALLENGE = "challenge"


@dataclass(frozen=True)
class Clock:
    game_id: int
    kind: Timed
    place_id: int
    revision: int
    deadline: int | None  # None when all that is left is to show the last revision.
    ticked_at: int | None = None  # None if the deadline stands through any downtime.
    is_server: bool = True
    is_shown: bool = False

    def is_overdue(self, now: int) -> bool:
        return self.deadline is not None and self.deadline <= now


def lost_seconds(ticked_at: int | None, now: int) -> int:
    """How long the game has stood still, or 0 if its clock has been ticking."""
    if ticked_at is None or now - ticked_at <= _LONGEST_GAP:
        return 0
    return now - ticked_at
