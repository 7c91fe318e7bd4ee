"""When nobody could play, as far as this process knows. It is kept in memory alone.

A deadline that is hours away is checked seldom, so that an idle database can sleep. This notices
the outages between those checks, by making one small request a minute.
"""

from collections import deque
from typing import NamedTuple

from bot.chat import clock
from bot.chat.api import Api
from bot.chat.failures import Failure
from bot.core.metrics import Metrics

_EVERY = 60  # Seconds.


class Outage(NamedTuple):
    began: int  # The last moment that was known to be good.
    ended: int


class Uptime:
    def __init__(self, api: Api, metrics: Metrics) -> None:
        self._api, self._metrics = api, metrics
        self._outages: deque[Outage] = deque(maxlen=1000)
        self._good_at = self._asked_at = self._database_errors = 0
        self._is_down = True

    def start_afresh(self) -> None:
        """This process has just taken charge, so it knows of no good moment before now."""
        self._outages.append(Outage(0, clock.now()))

    def note_trouble(self) -> None:
        self._is_down = True

    def take_turn(self) -> bool:
        """Whether it is time for a `check`, which the caller then makes."""
        if abs(clock.now() - self._asked_at) < _EVERY:
            return False
        self._asked_at = clock.now()
        return True

    async def check(self) -> bool:
        """Whether Discord takes requests now."""
        self._asked_at = clock.now()
        try:
            await self._api.probe()
        except Failure:
            self._is_down = True
            return False
        database_errors, now = self._metrics.errors["database"], clock.now()
        if self._is_down or database_errors > self._database_errors:
            self._outages.append(Outage(self._good_at, now))
        self._good_at, self._database_errors, self._is_down = now, database_errors, False
        return True

    def lost_since(self, moment: int) -> int:
        """For how many seconds since then nobody could play."""
        lost, counted_to = 0, moment
        for began, ended in sorted(self._outages):
            lost += max(ended - max(began, counted_to), 0)
            counted_to = max(counted_to, ended)
        return lost

    @property
    def back_at(self) -> int:
        """When the latest outage ended, or this process took charge."""
        return self._outages[-1].ended if self._outages else 0
