"""The threads that keep the database and the coach off the event loop, and off each other."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.model.denials import Denied, Why
from bot.service.visitors import Visitors
from bot.storage import schema
from bot.storage.database import Database, Disconnected, Transaction, Unavailable
from bot.visit import Visit

P = ParamSpec("P")
T = TypeVar("T")
COACH_QUEUE = 400
PATIENCE = 2.8  # Seconds to wait for a database that has stopped answering anyone.
_LONG_PATIENCE = 120


class Service:
    """The one way in to stored games and to the coach."""

    def __init__(self, address: str) -> None:
        self._database = Database(address)
        self._storing = ThreadPoolExecutor(self._database.connections, "storage")
        self._connections = asyncio.Semaphore(self._database.connections)
        self._timed_work = asyncio.Semaphore(2)
        self._game_queues: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._answered_at = 0.0
        self._coaching = ThreadPoolExecutor(1, "coach")
        self.visitors = Visitors()
        self.file = self._database.file
        self.storage_jobs = self.coach_jobs = 0

    async def migrate(self) -> None:
        await asyncio.wrap_future(self._storing.submit(schema.migrate, self._database))

    async def run(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` in one transaction on a worker thread."""
        return await self._run(lambda tx: job(tx, *args, **kwargs), PATIENCE)

    async def run_behind(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`run` for timed work, which may take long but leaves most connections to the players."""
        async with self._timed_work:
            return await self._run(lambda tx: job(tx, *args, **kwargs), _LONG_PATIENCE)

    async def visit(
        self,
        job: Callable[Concatenate[Transaction, Visit, P], T],
        visit: Visit,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """`run` for a member's request. It also notes their name, and that the place is in use."""
        return await self._visit(lambda tx: job(tx, visit, *args, **kwargs), visit)

    async def visit_game(
        self,
        job: Callable[Concatenate[Transaction, Visit, int, P], T],
        visit: Visit,
        game_id: int,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """`visit` for a request that holds a game's row.

        Such requests queue here and not in the database, so that a crowded or locked game takes
        one connection and leaves the rest to other games.
        """
        queue = self._game_queues.setdefault(game_id, asyncio.Semaphore())
        return await self._visit(lambda tx: job(tx, visit, game_id, *args, **kwargs), visit, queue)

    async def _visit(
        self, job: Callable[[Transaction], T], visit: Visit, *queues: asyncio.Semaphore
    ) -> T:
        is_news = self.visitors.is_news(visit)

        def work(tx: Transaction) -> T:
            if is_news:
                self.visitors.store(tx, visit)
            return job(tx)

        result = await self._run(work, PATIENCE, *queues)
        if is_news:
            self.visitors.remember(visit)
        return result

    async def _run(
        self, job: Callable[[Transaction], T], patience: float, *queues: asyncio.Semaphore
    ) -> T:
        """Wait in `queues` and then for a connection, as long as the database answers others."""
        loop = asyncio.get_running_loop()
        queued_at, abandoned = loop.time(), threading.Event()

        def time_left() -> float:
            return max(queued_at, self._answered_at) + patience - loop.time()

        self.storage_jobs += 1
        try:
            with ExitStack() as held:
                for queue in *queues, self._connections:
                    await _acquire(queue, time_left)
                    held.callback(queue.release)
                if time_left() <= 0:
                    raise TimeoutError
                work = partial(self._transact, job, patience, abandoned)
                async with asyncio.timeout(time_left()):
                    result = await loop.run_in_executor(self._storing, work)
                self._answered_at = loop.time()
                return result
        except Denied:
            self._answered_at = loop.time()
            raise
        except TimeoutError:
            abandoned.set()
            raise Unavailable("no answer") from None
        finally:
            self.storage_jobs -= 1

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
            # The server went away since the last use. A ping would cost every press a round trip.
            return attempt()

    async def coach(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` on the coach's thread, unless its queue is full."""
        if self.coach_jobs >= COACH_QUEUE:
            raise Denied(Why.COACH_BUSY)
        self.coach_jobs += 1
        try:
            work = partial(job, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(self._coaching, work)
        finally:
            self.coach_jobs -= 1

    def close(self) -> None:
        for pool in self._coaching, self._storing:
            pool.shutdown(cancel_futures=True)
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
