"""What the process has done since it started. Nothing here identifies a member or a place."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

# Seconds. Discord allows three for the first response.
DELAY_BOUNDS = (0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 10.0, float("inf"))


@dataclass
class Metrics:
    """Counts for the metrics and the daily log line. Change them on the event loop only."""

    answers: Counter[str] = field(default_factory=Counter)  # By outcome.
    errors: Counter[str] = field(default_factory=Counter)  # By kind.
    games: Counter[str] = field(default_factory=Counter)  # Finished ones, by kind.
    queues: dict[str, Callable[[], int]] = field(default_factory=dict)
    delays: Counter[float] = field(default_factory=Counter)  # By the least bound not exceeded.
    total_delay: float = 0.0

    def note_answer(self, outcome: str, seconds: float) -> None:
        """Count one answer, and how long the member waited for it."""
        seconds = max(seconds, 0.0)  # Discord's clock may be ahead of ours.
        self.answers[outcome] += 1
        self.delays[DELAY_BOUNDS[bisect_left(DELAY_BOUNDS, seconds)]] += 1
        self.total_delay += seconds
