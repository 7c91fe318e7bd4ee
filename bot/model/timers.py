"""When a shared game must be looked at, and what it takes to end someone's turn.

A turn or a deal has a running clock. Each sweep that finds its players able to play ticks it,
and a gap between two ticks is time that they get back.
"""

from dataclasses import dataclass

from bot.model.shared import Kind

SWEEP_SECONDS = 5
_LONGEST_GAP = 2 * SWEEP_SECONDS + 3


@dataclass(frozen=True)
class Timer:
    game_id: int
    kind: Kind
    place_id: int
    revision: int
    due_at: int | None  # None when all that is left is to show the last revision.
    ticked_at: int | None = None  # None if the moment stands through any downtime.
    is_server: bool = True
    is_shown: bool = False

    @property
    def is_running(self) -> bool:
        return self.ticked_at is not None

    def is_due(self, now: int) -> bool:
        return self.due_at is not None and self.due_at <= now

    def lost_seconds(self, now: int) -> int:
        """How long the clock has stood still, or 0 if it has been ticking."""
        if self.ticked_at is None or now - self.ticked_at <= _LONGEST_GAP:
            return 0
        return now - self.ticked_at


@dataclass(frozen=True)
class Proof:
    """What a sweep vouches for, about one revision of a game whose clock is running."""

    revision: int
    until: int = 0  # Up to then, its players had their turn shown and would have been heard.
    lost: int = 0  # Seconds to give back.
    unreached: frozenset[int] = frozenset()  # Those whose private message could not be shown.
    is_hopeless: bool = False  # The turn could not be shown for a long time.
