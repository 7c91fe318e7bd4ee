"""Timed work through steps of the clock."""

from types import SimpleNamespace

import pytest

from bot.figures import Figures
from bot.live.schedule import Schedule
from bot.service import Unavailable
from bot.transport.tasks import Tasks


@pytest.fixture
def timed(monkeypatch):
    """A job that asks to run every five seconds, and the moments at which it ran."""
    tasks, timed = Tasks(), SimpleNamespace(now=100_000, runs=[], error=None)
    monkeypatch.setattr("bot.transport.clock.now", lambda: timed.now)
    schedule = Schedule(tasks, Figures())

    async def job():
        timed.runs.append(timed.now)
        if timed.error:
            raise timed.error
        return timed.now + 5

    async def after(*steps):
        for seconds in steps:
            timed.now += seconds
            schedule.tick()
            await tasks.finish()
        return len(timed.runs)

    schedule.add("The job", job)
    timed.after = after
    return timed


async def test_a_job_runs_when_it_says(timed):
    assert [await timed.after(seconds) for seconds in (0, 4, 1, 4)] == [1, 1, 2, 2]


@pytest.mark.parametrize("step", [-600, 8 * 3600])
async def test_a_step_of_the_clock_neither_stalls_nor_floods_it(timed, step):
    assert await timed.after(0, step, 1, 1, 1, 1, 1) == 3


async def test_a_job_that_fails_is_logged_and_tried_again(timed, complaints):
    timed.error = Unavailable("down")
    assert await timed.after(0, 1, 4) == 2 and len(complaints.take()) == 2
