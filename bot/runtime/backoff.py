"""Waiting longer after each recent try."""

_FIRST, _LONGEST, _MEMORY = 2.0, 600.0, 3600.0


class Backoff:
    """2 seconds, doubling up to 10 minutes. A try is forgotten after an hour.

    Pausing like this, no pattern of failures comes near Discord's 1,000 identifies a day.
    """

    def __init__(self) -> None:
        self._tries: list[float] = []

    def next_wait(self, now: float) -> float:
        self._tries = [moment for moment in self._tries if now - moment < _MEMORY]
        wait = min(_FIRST * 2.0 ** len(self._tries), _LONGEST)
        self._tries.append(now + wait)
        return wait
