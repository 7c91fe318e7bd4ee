"""The requests that one game has in flight, and those that have failed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Hashable
from functools import partial

from bot.chat import clock
from bot.chat.failures import Failure
from bot.chat.routes import AFTER_A_REFUSAL
from bot.chat.tasks import Tasks
from bot.db.database import Unavailable

log = logging.getLogger(__name__)


class Errands:
    """Each has a key. It is not started twice, nor again after a failure until `allow_retries`.

    `report` hands a change to the game's own task, which is the only one to make it.
    """

    def __init__(self, tasks: Tasks, report: Callable[[Callable[[], None]], object]) -> None:
        self._tasks, self._report = tasks, report
        self._running: dict[Hashable, tuple[asyncio.Task[None], int]] = {}  # With its start.
        self._failed: dict[Hashable, tuple[Failure, int]] = {}  # With when it may be retried.

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for task, _ in self._running.values()]

    @property
    def failures(self) -> list[Failure]:
        return [failure for failure, _ in self._failed.values()]

    def is_running(self, key: Hashable) -> bool:
        return key in self._running

    def is_stuck(self, started_before: int) -> bool:
        """Whether one is slow, or has failed for a reason that will pass."""
        is_slow = any(started_at < started_before for _, started_at in self._running.values())
        return is_slow or any(failure.is_temporary for failure in self.failures)

    def start(self, key: Hashable, errand: Callable[[], Awaitable[None]]) -> None:
        if key not in self._running and key not in self._failed:
            self._running[key] = self._tasks.start(self._run(key, errand)), clock.now()

    def keep_only(self, keys: Collection[Hashable]) -> None:
        """Forget the failures of errands that are no longer wanted."""
        self._failed = {key: failed for key, failed in self._failed.items() if key in keys}

    def allow_retries(self) -> None:
        self.keep_only([key for key, (_, at) in self._failed.items() if at > clock.now()])

    async def _run(self, key: Hashable, errand: Callable[[], Awaitable[None]]) -> None:
        failure: Failure | None = Failure()  # For anything unforeseen, which `Tasks` logs.
        try:
            await errand()
            failure = None
        except Failure as raised:
            failure = raised
        except Unavailable as error:
            log.warning("A game's messages must wait: the database is unavailable (%s).", error)
        finally:
            self._report(partial(self._note_end, key, failure))

    def _note_end(self, key: Hashable, failure: Failure | None) -> None:
        del self._running[key]
        if failure:
            self._failed[key] = (
                failure,
                clock.now() + (0 if failure.is_temporary else AFTER_A_REFUSAL),
            )
