"""Work in flight, which stopping the bot waits for."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

        self._timed: set[asyncio.Task[object]] = set()
        self._waiting: set[asyncio.Task[object] | None] = set()

    @property
    def has_timed_work(self) -> bool:
        """Whether any timed work is going on, other than what only waits for Discord."""
        return bool(self._timed - self._waiting)

    @contextmanager
    def waiting_for_discord(self) -> Iterator[None]:
        task = asyncio.current_task()
        self._waiting.add(task)
        try:
            yield
        finally:
            self._waiting.discard(task)

    def start_timed(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """`start` for work that no request owns: owed jobs, and a live game's tasks."""
        task = self.start(work)
        self._timed.add(task)
        return task

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        self._timed.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed.", exc_info=task.exception())

    async def finish(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def finish_timed(self) -> None:
        """Unlike `finish`, this ends while Discord is down, since timed work then gives up."""
        while self._timed:
            await asyncio.wait(self._timed)

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()
