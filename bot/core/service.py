"""The threads that keep the database and the coach off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.core.denials import Denial, Denied
from bot.core.games import GameRef
from bot.core.parts import Parts
from bot.core.store import owed, tokens
from bot.core.transactions import Transactions
from bot.core.visit import Visit
from bot.core.visitors import Visitors
from bot.db.database import Transaction, admit

P = ParamSpec("P")
T = TypeVar("T")
E = TypeVar("E")
CrowdJob = Callable[[Transaction, int, Sequence[E], int], list[T | Denied]]
COACH_QUEUE = 400
PATIENCE = 2.8  # Seconds to wait for a database that has stopped answering anyone.
_LONG_PATIENCE = 120


@dataclass
class _Crowd:
    visits: list[Visit] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    outcomes: asyncio.Task[list[Any]] = field(init=False)


class Gate:
    """What each `visit` passes on its way to the database. This one lets all through."""

    def check(self, tx: Transaction) -> None:
        """Runs first in the request's transaction."""

    async def enter(self, attempt: Callable[[], Awaitable[T]]) -> T:
        return await attempt()

    def is_alone_since(self, moment: int) -> bool:
        """False if another process may have served a request since then."""
        return True


class Service:
    """The one way in to stored games and to the coach."""

    def __init__(self, address: str) -> None:
        self._transactions = Transactions(address)
        self._timed_work = asyncio.Semaphore(2)
        self._game_queues: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._crowds: dict[int, _Crowd] = {}
        self._coaching = ThreadPoolExecutor(1, "coach")
        self.visitors = Visitors()
        self.file = self._transactions.file
        self.coach_jobs = 0
        self.gate, self.parts = Gate(), Parts()
        self.on_owed: Callable[[int], None] = lambda due_at: None  # Called after the commit.

    @property
    def storage_jobs(self) -> int:
        return self._transactions.in_hand

    async def migrate(self) -> None:
        await self._transactions.migrate()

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
        return await self._visit(lambda tx: job(tx, visit, *args, **kwargs), [visit])

    async def visit_game(
        self,
        job: Callable[Concatenate[Transaction, Visit, int, P], T],
        visit: Visit,
        game_id: int,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """`visit` for a request that holds a game's row: a press on one of its messages.

        Such requests queue here and not in the database, so that a crowded or locked game takes
        one connection and leaves the rest to other games.
        """

        def work(tx: Transaction) -> T:
            result = job(tx, visit, game_id, *args, **kwargs)
            _keep_token(tx, visit, result)
            return result

        return await self._visit(work, [visit], self._queue_of(game_id))

    async def visit_in_crowd(self, job: CrowdJob[E, T], visit: Visit, game_id: int, event: E) -> T:
        """`visit_game` where many may press at once. All who are waiting share one transaction."""
        crowd = self._crowds.get(game_id)
        if crowd is None:
            crowd = self._crowds[game_id] = _Crowd()
            crowd.outcomes = asyncio.create_task(self._serve(job, game_id, crowd))
        position = len(crowd.events)
        crowd.visits.append(visit)
        crowd.events.append(event)
        outcome: T | Denied = (await asyncio.shield(crowd.outcomes))[position]
        if isinstance(outcome, Denied):
            raise outcome
        return outcome

    async def _serve(self, job: CrowdJob[E, T], game_id: int, crowd: "_Crowd") -> list[T | Denied]:
        def close_the_door() -> None:
            if self._crowds.get(game_id) is crowd:
                del self._crowds[game_id]

        def work(tx: Transaction) -> list[T | Denied]:
            outcomes = job(tx, game_id, crowd.events, crowd.visits[-1].now)
            for visit, outcome in zip(crowd.visits, outcomes, strict=True):
                _keep_token(tx, visit, outcome)
            return outcomes

        try:
            return await self._visit(
                work, crowd.visits, self._queue_of(game_id), on_turn=close_the_door
            )
        finally:
            close_the_door()

    def _queue_of(self, game_id: int) -> asyncio.Semaphore:
        return self._game_queues.setdefault(game_id, asyncio.Semaphore())

    async def _visit(
        self,
        job: Callable[[Transaction], T],
        visits: list[Visit],
        *queues: asyncio.Semaphore,
        on_turn: Callable[[], None] = lambda: None,
    ) -> T:
        news: list[Visit] = []

        def work(tx: Transaction) -> T:
            self.gate.check(tx)
            admit(tx, *{visit.user_id for visit in visits})
            news[:] = filter(self.visitors.is_news, visits)
            self.visitors.store(tx, *news)
            return job(tx)

        result = await self.gate.enter(partial(self._run, work, PATIENCE, *queues, on_turn=on_turn))
        for visit in news:
            self.visitors.remember(visit)
        return result

    async def _run(
        self,
        job: Callable[[Transaction], T],
        patience: float,
        *queues: asyncio.Semaphore,
        on_turn: Callable[[], None] = lambda: None,
    ) -> T:
        def work(tx: Transaction) -> tuple[T, int | None]:
            self.parts.attach_to(tx)
            return job(tx), owed.take_earliest_added(tx)

        result, due_at = await self._transactions.run(work, patience, *queues, on_turn=on_turn)
        if due_at is not None:
            self.on_owed(due_at)
        return result

    async def coach(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` on the coach's thread, unless its queue is full."""
        if self.coach_jobs >= COACH_QUEUE:
            raise Denied(Denial.COACH_BUSY)
        self.coach_jobs += 1
        try:
            work = partial(job, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(self._coaching, work)
        finally:
            self.coach_jobs -= 1

    def close(self) -> None:
        self._coaching.shutdown(cancel_futures=True)
        self._transactions.close()


def _keep_token(tx: Transaction, visit: Visit, result: object) -> None:
    """A press on a shared game brings a token, which is stored with whatever the press did."""
    game = getattr(result, "ref", None)
    if isinstance(game, GameRef) and visit.seal_token:
        tokens.keep(tx, game, visit.seal_token())
