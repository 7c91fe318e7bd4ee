"""Timed work for which each server has its own time."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.live.kit import Kit
from bot.service import Transaction
from bot.transport import clock

_AT_ONCE = 20  # So that no claim runs out while it waits its turn.
_LOOK_AGAIN_SECONDS = 5


class Rota:
    """Sleeps until the earliest time among the servers that this process hears.

    Every change to those times comes from an interaction or a claim on the same shard, so nothing
    needs polling. `work` must claim what it does, since two processes may share a shard.
    """

    def __init__(
        self,
        kit: Kit,
        name: str,
        due_times: Callable[[Transaction, int], dict[int, int]],
        work: Callable[[int], Awaitable[None]],
    ) -> None:
        self._kit, self._due_times, self._work = kit, due_times, work
        self._in_hand: set[int] = set()
        self._at_once = asyncio.Semaphore(_AT_ONCE)
        self._alarm = kit.schedule.add(name, self._start_those_due)

    def look_again(self) -> None:
        """A server's time has changed."""
        self._alarm.ring_by(0)

    async def _start_those_due(self) -> int | None:
        now, later = clock.now(), []
        for place_id, due in (await self._kit.service.run_behind(self._due_times, now)).items():
            if not self._kit.presence.hears(place_id):
                continue
            if due > now:
                later.append(due)
            elif place_id not in self._in_hand:
                self._in_hand.add(place_id)
                self._kit.tasks.start(self._serve(place_id))
        return min(later, default=None)

    async def _serve(self, place_id: int) -> None:
        async with self._at_once:
            with self._kit.schedule.guard(self._alarm.name):
                # A process that is stopping, or has lost the shard, leaves the claim to another.
                if self._kit.presence.hears(place_id):
                    await self._work(place_id)
        self._in_hand.discard(place_id)
        self._alarm.ring_by(clock.now() + _LOOK_AGAIN_SECONDS)
