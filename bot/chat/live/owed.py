"""The one loop for all that the bot owes. It sleeps until the earliest row is due.

A job works out what should be true of its subject now, and makes it so, which makes a repeat
harmless. Its row goes, or moves to the next time, only after the job has returned.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from bot.chat import clock, errors
from bot.chat.failures import Failure
from bot.chat.tasks import Tasks
from bot.core.metrics import Metrics
from bot.core.owed import HOUR, Debt, Later, NotDone, Shards
from bot.core.problems import Problem
from bot.core.store import owed
from bot.db.database import Transaction

log = logging.getLogger(__name__)

Job = Callable[[Debt], Awaitable[Later | None]]
Found = tuple[list[Debt], Debt | None]  # What is due, and the first that is not.
Run = Callable[[Callable[[Transaction], Found]], Awaitable[Found | None]]

_BATCH = 1000
_AT_ONCE = {True: 100, False: 16}  # Urgent jobs, and the others, which must not crowd those out.
# Seconds before a row's job may run again, so that changes which come together share one edit.
_BETWEEN_RUNS = 2
# Seconds between reads of the database while a job runs, so that a standby sees this one at work.
_SIGN_OF_LIFE = 5
_SHORTEST_PAUSE, _LONGEST_PAUSE = 5, 6 * HOUR


def not_done(failure: Failure, channel_id: int) -> NotDone:
    """Discord's refusal of a post or an edit, as a job reports it."""
    return NotDone(
        None if failure.is_temporary else Problem.with_channel(failure.is_gone), channel_id
    )


class Owed:
    """Starts each row's job when it is due, and stores what came of it.

    `run` runs a transaction, and `shards` says whose work this process may do now.
    """

    def __init__(
        self, run: Run, shards: Callable[[], Shards], tasks: Tasks, metrics: Metrics
    ) -> None:
        self._run, self._shards, self._tasks, self._metrics = run, shards, tasks, metrics
        self._jobs: dict[str, Job] = {}
        self._chores: list[str] = []
        self._lanes = {urgent: asyncio.Semaphore(size) for urgent, size in _AT_ONCE.items()}
        self._in_hand: set[tuple[str, int]] = set()  # From its start until its outcome is stored.
        self._outcomes: dict[Debt, tuple[int, Debt | None]] = {}  # Each with when to store it.
        self._asked_for: dict[str, int] = {}
        self._wake_at = self._ticked_at = self._handover_ends = 0
        self._changes_of_lead = 0
        self._is_looking = False

    def register(self, kind: str, job: Job, *, is_chore: bool = False) -> None:
        """Name the job for one kind of work.

        A chore belongs to no game or place. It runs at each start, and then when its `Later` says.
        """
        self._jobs[kind] = job
        if is_chore:
            self._chores.append(kind)

    def ask_for(self, chore: str, due_at: int) -> None:
        self._asked_for[chore] = min(due_at, self._asked_for.get(chore, due_at))
        self.wake_by(due_at)

    def start_afresh(self, handover_ends: int) -> None:
        """The lead has changed hands, so look at the database again and run every chore.

        Outcomes from before are dropped, because the other process may have changed their rows.
        It may also add rows until `handover_ends`, so there is another look then.
        """
        self._changes_of_lead += 1
        self._handover_ends = handover_ends
        self._forget(list(self._outcomes))
        self._asked_for |= dict.fromkeys(self._chores, clock.now())
        self.wake_by(0)

    @property
    def wakes_at(self) -> int:
        """When it will next look at the database."""
        return self._wake_at

    def wake_by(self, moment: int) -> None:
        self._wake_at = min(self._wake_at, moment)
        self.tick()

    def tick(self) -> None:
        """Start whatever is due. Call this often."""
        now = clock.now()
        if now < self._ticked_at:  # The time of day has stepped back.
            self._wake_at = 0
        self._ticked_at = now
        if self._wake_at <= now and not self._is_looking and self._shards().ids:
            self._is_looking = True
            self._wake_at = now + HOUR
            self._tasks.start_timed(self._look(self._shards()))

    async def _look(self, shards: Shards) -> None:
        now, found = clock.now(), None
        asked_for, self._asked_for = self._asked_for, {}
        ready = {debt: after for debt, (at, after) in self._outcomes.items() if at <= now}
        with errors.guard(self._metrics, "Looking for owed work"):
            found = await self._run(partial(_store_and_fetch, shards, asked_for, ready, now))
        if found:
            self._forget(ready)
            self._start_all(*found)
            if now < self._handover_ends:
                self._wake_at = min(self._wake_at, self._handover_ends)
        else:
            self._asked_for |= asked_for
            self._wake_at = now + _SHORTEST_PAUSE
        self._is_looking = False
        self.tick()

    def _forget(self, debts: Iterable[Debt]) -> None:
        for debt in debts:
            self._outcomes.pop(debt, None)
            self._in_hand.discard(debt.key)

    def _start_all(self, due: list[Debt], upcoming: Debt | None) -> None:
        for debt in due:
            if debt.key not in self._in_hand:
                self._in_hand.add(debt.key)
                self._tasks.start_timed(self._pay(debt))
        moments = [store_at for store_at, _ in self._outcomes.values()]
        if self._in_hand:
            moments.append(clock.now() + _SIGN_OF_LIFE)
        if upcoming and upcoming.due_at:
            moments.append(upcoming.due_at)
        self._wake_at = min([self._wake_at, *moments])

    async def _pay(self, debt: Debt) -> None:
        changes_of_lead = self._changes_of_lead
        async with self._lanes[debt.is_urgent]:
            store_at = clock.now() + _BETWEEN_RUNS
            after = await self._outcome_of(debt) if self._shards().ids else debt
        if changes_of_lead == self._changes_of_lead:
            self._outcomes[debt] = store_at, after
        else:
            self._forget([debt])
        self._wake_at = min(self._wake_at, store_at)

    async def _outcome_of(self, debt: Debt) -> Debt | None:
        """What its row should become."""
        failure = NotDone()
        with errors.guard(self._metrics, f"The work on {debt.kind} {debt.subject}"):
            try:
                if debt.kind not in self._jobs:  # Its feature is off, which is no failure.
                    hourly = Later.on_the_hour(clock.now()).due_at
                    return replace(debt, due_at=hourly, failing_since=None, problem=None)
                later = await self._jobs[debt.kind](debt)
                if later is None:
                    return None
                return Debt(*debt.key, debt.place_id, serial=debt.serial, **vars(later))
            except NotDone as raised:
                failure = raised
        return _after_failure(debt, failure, clock.now())


def _after_failure(debt: Debt, failure: NotDone, now: int) -> Debt:
    """The pause before the next try is a quarter of the time for which it has been failing."""
    since = debt.failing_since or now
    problem, channel_id = failure.problem or debt.problem, failure.channel_id or debt.channel_id
    failed = replace(debt, failing_since=since, problem=problem, channel_id=channel_id)
    if failure.is_final:
        return replace(failed, due_at=None)
    if debt.failing_since is None:
        log.info("Could not finish %s, and will try again.", _describe(failed))
    retry_at = now + min(max((now - since) // 4, _SHORTEST_PAUSE), _LONGEST_PAUSE)
    if failure.deadline and now < failure.deadline < retry_at:
        retry_at = failure.deadline
    return replace(failed, due_at=retry_at, is_urgent=debt.is_urgent and problem is None)


def _describe(debt: Debt) -> str:
    return f"{debt.kind} {debt.subject} in {debt.place_id} ({debt.problem or 'no answer'})"


def _store_and_fetch(
    shards: Shards,
    chores: Mapping[str, int],
    outcomes: Mapping[Debt, Debt | None],
    now: int,
    tx: Transaction,
) -> Found:
    for debt in owed.finish(tx, outcomes):
        if debt.due_at is None:
            log.warning("Gave up on %s.", _describe(debt))
    first_shard = min(shards.ids)
    for chore, due_at in chores.items():  # Rows go to shards by server id, so make one up.
        owed.add(tx, chore, first_shard, first_shard << 22, due_at)
    owed.take_earliest_added(tx)  # This very look finds them, so they need wake nothing.
    return owed.around(tx, shards, now, _BATCH)
