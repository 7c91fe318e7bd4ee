"""The threads that keep the database and the coach off the event loop, and off each other."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from bot.coach import reviews
from bot.service import solitaire
from bot.service.denials import Denied, Why
from bot.storage import schema
from bot.storage.database import Database, Transaction, Unavailable
from bot.storage.solitaires import SolitaireGame

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
COACH_QUEUE = 400
PATIENCE = 10  # Seconds to wait for a database that neither answers nor hangs up.


class Service:
    """The one way in to stored games and to the coach."""

    def __init__(self, address: str) -> None:
        self._database = Database(address)
        self._storing = ThreadPoolExecutor(self._database.connections, "storage")
        self._coaching = ThreadPoolExecutor(1, "coach")
        self._coach_jobs = 0
        self.failures = 0  # How often the database has let a request down.
        self.file = self._database.file

    async def migrate(self) -> None:
        await asyncio.wrap_future(self._storing.submit(schema.migrate, self._database))

    async def run(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` in one transaction on a worker thread."""
        failures, abandoned = self.failures, False

        def work() -> T:
            # Those queued behind a failure share it, or each would wait out its own timeout.
            if self.failures != failures:
                raise Unavailable("an earlier request just failed")
            try:
                with self._database.transaction() as tx:
                    result = job(tx, *args, **kwargs)
                    if abandoned:  # The player has been told to try again, so roll back.
                        raise TimeoutError
                    return result
            except Unavailable:
                self.failures += 1
                raise

        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.get_running_loop().run_in_executor(self._storing, work)
        except TimeoutError:
            abandoned = True
            self.failures += 1
            raise Unavailable("no answer") from None

    async def coach(self, job: Callable[[T], R], subject: T) -> R:
        """Run `job` on the coach's thread, unless its queue is full."""
        if self._coach_jobs >= COACH_QUEUE:
            raise Denied(Why.COACH_BUSY)
        self._coach_jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._coaching, job, subject)
        finally:
            self._coach_jobs -= 1

    async def with_par(self, game: SolitaireGame) -> SolitaireGame:
        """A completed game with its par saved; unchanged if that cannot be done now."""
        if game.score is None or game.par is not None:
            return game
        try:
            par = await self.coach(reviews.par, game.state.deck)
            return await self.run(solitaire.save_par, game, par)
        except (Denied, Unavailable):
            return game
        except Exception:
            log.exception("The coach could not work out par for game %s.", game.id)
            return game

    def close(self) -> None:
        for pool in self._coaching, self._storing:
            pool.shutdown(cancel_futures=True)
        self._database.close()
