"""Running a job in one transaction on a worker thread, and giving up on a database that hangs."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from bot.core.denials import Denied
from bot.db import schema
from bot.db.database import Database, Disconnected, Transaction, Unavailable

T = TypeVar("T")
WAKING_SECONDS = 10.0  # For a database that may have gone to sleep.
_MAY_SLEEP_AFTER = 60.0


class Transactions:
    def __init__(self, address: str) -> None:
        self._database = Database(address)
        self._threads = ThreadPoolExecutor(self._database.connections, "storage")
        self._connections = asyncio.Semaphore(self._database.connections)
        self._answered_at = self._awake_by = 0.0
        self._asked_at: float | None = None
        self.file = self._database.file
        self.in_hand = 0

    async def migrate(self) -> None:
        await asyncio.wrap_future(self._threads.submit(schema.migrate, self._database))

    async def run(
        self,
        job: Callable[[Transaction], T],
        patience: float,
        *queues: asyncio.Semaphore,
        on_turn: Callable[[], object] = lambda: None,
    ) -> T:
        """Wait in `queues` and then for a connection, as long as the database answers others."""
        loop = asyncio.get_running_loop()
        queued_at, abandoned = loop.time(), threading.Event()
        self._allow_for_waking(queued_at)

        def time_left() -> float:
            return max(max(queued_at, self._answered_at) + patience, self._awake_by) - loop.time()

        self.in_hand += 1
        try:
            with ExitStack() as held:
                for queue in *queues, self._connections:
                    await _acquire(queue, time_left)
                    held.callback(queue.release)
                if time_left() <= 0:
                    raise TimeoutError
                on_turn()
                work = partial(self._transact, job, patience, abandoned)
                async with asyncio.timeout(time_left()):
                    result = await loop.run_in_executor(self._threads, work)
                self._answered_at, self._awake_by = loop.time(), 0
                return result
        except Denied:
            self._answered_at, self._awake_by = loop.time(), 0
            raise
        except TimeoutError:
            abandoned.set()
            raise Unavailable("no answer") from None
        finally:
            self.in_hand -= 1

    def _allow_for_waking(self, now: float) -> None:
        is_idle = self._asked_at is not None and now - self._asked_at > _MAY_SLEEP_AFTER
        if is_idle and not self.file:
            self._awake_by = now + WAKING_SECONDS
        self._asked_at = now

    def _transact(
        self, job: Callable[[Transaction], T], patience: float, abandoned: threading.Event
    ) -> T:
        def attempt() -> T:
            with self._database.transaction(patience=patience) as tx:
                result = job(tx)
                if abandoned.is_set():  # The player has been told to try again, so roll back.
                    raise TimeoutError
                return result

        try:
            return attempt()
        except Disconnected:
            # The connection had died while idle. Testing it first would cost every press a trip.
            return attempt()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._database.close()


async def _acquire(semaphore: asyncio.Semaphore, time_left: Callable[[], float]) -> None:
    """Wait in the queue until the time, which may grow meanwhile, has run out."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def check() -> None:
        nonlocal timer
        if time_left() > 0:
            timer = loop.call_later(time_left(), check)
        else:
            limit.reschedule(loop.time())

    if not semaphore.locked():
        await semaphore.acquire()
        return
    async with asyncio.timeout(None) as limit:
        timer = loop.call_later(time_left(), check)
        try:
            await semaphore.acquire()
        finally:
            timer.cancel()
