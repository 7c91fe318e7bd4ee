"""Which process serves a shard, when two run at once, as they do during a deploy.

The newest takes over. An older one learns of that in its next transaction, and stands by. It still
hears every interaction, and takes over again if one goes unanswered or if owed work stays undone.
A brief overlap does no harm, because row locks and versions let only one of them apply a move.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

from bot.chat import clock, errors
from bot.chat.live import leader_store as leaders
from bot.chat.reply import Reply
from bot.chat.router import Dropped
from bot.chat.tasks import Tasks
from bot.core.metrics import Metrics
from bot.core.owed import Debt, Shards
from bot.core.service import Gate, Service
from bot.core.store import owed
from bot.db.database import Refused, Transaction, Unavailable
from bot.db.refusals import BadDatabase

log = logging.getLogger(__name__)
T = TypeVar("T")

# How long a process may go on after it has lost the lead: it has to notice, wait for the requests
# that it has sent, and store what came of them.
HANDOVER_SECONDS = 30
_UNANSWERED_AFTER = 2.25  # Seconds. By then, a process in charge has answered or deferred.
_UNDONE_AFTER = 15  # Seconds.
_reply: ContextVar[Reply] = ContextVar("reply")  # Of the request that this task is handling.


class Leader(Gate):
    """Knows whether this process is in charge, and calls `on_change` when that changes."""

    def __init__(self, service: Service, shards: Shards, tasks: Tasks, metrics: Metrics) -> None:
        self.is_in_charge = False
        self.handover_ends = 0  # Of its latest takeover. A restart cannot be told from one.
        self.on_change: Callable[[], None] = lambda: None
        self.on_start: Callable[[Transaction], None] = lambda tx: None  # Runs as it takes over.
        self._service, self._shards, self._tasks, self._metrics = service, shards, tasks, metrics
        self._process = secrets.randbits(62)
        self._term = 0  # How often it has taken over.
        self._took_over_at = 0
        self._taking_over = asyncio.Lock()
        self._look_at: int | None = 0  # When a standby next looks at the work. None while it does.
        # The overdue row that a standby last found, and when the leader had last been seen at work.
        self._overdue: tuple[Debt, int | None] | None = None

    def tick(self) -> None:
        """Call this often, while every shard is connected."""
        if not self.is_in_charge and self._look_at is not None and self._look_at <= clock.now():
            self._look_at = None
            self._tasks.start_timed(self._look())

    async def wait_for_turn(self, reply: Reply) -> None:
        """Return once this process is to handle the request, or raise `Dropped`."""
        _reply.set(reply)
        if self.is_in_charge:
            return
        if self._term:
            await self._wait_for_another(reply)
        await self._take_over()

    def check(self, tx: Transaction) -> None:
        leaders.check(tx, self._process, self._shards.ids)

    async def enter(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """A request that finds another process in charge waits to see whether that one answers."""
        while True:
            term = self._term
            try:
                return await attempt()
            except Refused:
                self._stand_by(term)
            await self._wait_for_another(_reply.get())
            await self._take_over()

    def is_alone_since(self, moment: int) -> bool:
        return self.is_in_charge and self._took_over_at <= moment

    async def run(self, job: Callable[[Transaction], T]) -> T | None:
        """Run a job in a transaction, or return None if this process is no longer in charge."""

        def checked(tx: Transaction) -> T:
            self.check(tx)
            leaders.note_alive(tx, self._process, clock.now())
            return job(tx)

        term = self._term
        try:
            return await self._service.run(checked)
        except Refused:
            self._stand_by(term)
            return None

    async def _wait_for_another(self, reply: Reply) -> None:
        """Discord accepts only one first answer, so a standby tests the leader by deferring late.

        If Discord accepts the deferral, no leader answered, and this process takes the request.
        """
        if self._look_at:  # The request may leave work behind, and the database is awake anyway.
            self._look_at = min(self._look_at, clock.now() + _UNDONE_AFTER)
        if not await reply.defer_at(_UNANSWERED_AFTER):
            raise Dropped

    async def _look(self) -> None:
        next_look = clock.now() + (_UNDONE_AFTER if self._term else 1)
        with errors.guard(self._metrics, "Taking over"):
            first = await self._service.run(owed.first, self._shards)
            seen_at = await self._service.run(leaders.last_seen, self._shards.ids)
            if not self._term or (first, seen_at) == self._overdue:
                await self._take_over()
            elif first and first.due_at and first.due_at > clock.now():
                self._overdue, next_look = None, first.due_at + 1
            else:
                self._overdue = (first, seen_at) if first else None
        self._look_at = next_look

    async def _take_over(self) -> None:
        async with self._taking_over:
            if self.is_in_charge:
                return
            try:
                had_leader = await self._service.run(self._claim)
            except BadDatabase as error:
                raise Unavailable(str(error)) from None
            if self._term:
                log.info("No other process is at work, so this one takes over.")
            if had_leader:
                self.handover_ends = clock.now() + HANDOVER_SECONDS
            self.is_in_charge, self._term, self._took_over_at = True, self._term + 1, clock.now()
            self.on_change()

    def _claim(self, tx: Transaction) -> bool:
        had_leader = leaders.take_over(tx, self._process, self._shards.ids)
        self.on_start(tx)
        return had_leader

    def _stand_by(self, term: int) -> None:
        """Stand by, unless the refused transaction began before this process last took over."""
        if self.is_in_charge and term == self._term:
            log.info("Another process has taken over, so this one stands by.")
            self.is_in_charge, self._overdue = False, None
            self.on_change()
