"""Timed work. Each job says when it is next due, so an idle bot lets its database sleep."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.figures import Figures
from bot.model.denials import Denied
from bot.service import Unavailable
from bot.transport import clock
from bot.transport.tasks import Tasks

log = logging.getLogger(__name__)
HOUR = 3600
_AFTER_A_FAILURE = _AFTER_ANOTHER = 5
Job = Callable[[], Awaitable[int | None]]  # Returns when it is next due, if it knows.


class Alarm:
    """When one job runs next: at first, when it says, and in any case on the hour."""

    def __init__(self, name: str, job: Job) -> None:
        self.name, self.job = name, job
        self.due_at = 0
        self.is_ringing = False

    def ring_by(self, moment: int) -> None:
        """Run the job no later than this."""
        self.due_at = min(self.due_at, moment)


class Schedule:
    def __init__(self, tasks: Tasks, figures: Figures) -> None:
        self._tasks, self._figures = tasks, figures
        self._alarms: list[Alarm] = []
        self._followers: list[Alarm] = []
        self._ticked_at = 0

    def add(self, name: str, job: Job, *, follows_others: bool = False) -> Alarm:
        """`name` is for the log. The job also runs whenever a shard connects.

        One that `follows_others` runs soon after any other too, while the database is awake.
        """
        alarm = Alarm(name, job)
        self._alarms.append(alarm)
        if follows_others:
            self._followers.append(alarm)
        return alarm

    def ring_all(self) -> None:
        for alarm in self._alarms:
            alarm.ring_by(0)

    def tick(self) -> None:
        """Start each job that is due and is not still running."""
        now = clock.now()
        if now < self._ticked_at:  # The time of day has stepped back.
            self.ring_all()
        self._ticked_at = now
        for alarm in self._alarms:
            if alarm.due_at <= now and not alarm.is_ringing:
                # On the hour for every job and process, so that they wake the database together.
                alarm.due_at, alarm.is_ringing = now - now % HOUR + HOUR, True
                self._tasks.start(self._ring(alarm))

    async def _ring(self, alarm: Alarm) -> None:
        next_due: int | None = clock.now() + _AFTER_A_FAILURE
        with self.guard(alarm.name):
            next_due = await alarm.job()
        if next_due is not None:
            alarm.ring_by(next_due)
        alarm.is_ringing = False
        if alarm not in self._followers:
            for follower in self._followers:
                follower.ring_by(clock.now() + _AFTER_ANOTHER)

    @contextmanager
    def guard(self, name: str) -> Iterator[None]:
        """Log a failure of work that nobody is waiting for, and carry on."""
        try:
            yield
        except Unavailable as error:
            self._figures.errors["database"] += 1
            log.warning("%s: the database is unavailable (%s).", name, error)
        except Denied as denied:
            log.info("%s was put off (%s).", name, denied)
        except Exception:
            self._figures.errors["bug"] += 1
            log.exception("%s failed.", name)
