"""How fast one member may press."""

BURST, PER_SECOND = 60, 2


class Limiter:
    """A token bucket per member. A bucket that has filled up again is dropped."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}  # In order of last use.

    def allows(self, user_id: int, now: float) -> bool:
        while self._full_at and self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
        full_at = max(self._full_at.get(user_id, now), now) + 1 / PER_SECOND
        if full_at - now > BURST / PER_SECOND:
            return False
        self._full_at.pop(user_id, None)
        self._full_at[user_id] = full_at
        return True
