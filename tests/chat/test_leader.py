"""Two processes on one database and one token."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.support.process import eventually
from tests.support.stage import LONG, Stage

both_databases = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
async def newer(stage, standin, database, monkeypatch):
    """A second process, which has just taken over."""
    monkeypatch.setattr("bot.chat.live.leader._UNANSWERED_AFTER", LONG)
    newer = Stage(standin, database)
    with closing(newer.service):
        await newer.start()
        yield newer
        await newer.stop()


def hurry(monkeypatch):
    monkeypatch.setattr("bot.chat.live.leader._UNANSWERED_AFTER", 0)


@both_databases
async def test_the_newest_serves_and_the_older_says_nothing(stage, newer, standin):
    table = (await standin.command(1, "duel")).message
    await standin.press(2, table, table.buttons["Accept"])
    await eventually(lambda: stage.private(1) and stage.private(2))
    await newer.bot.tasks.finish()
    await eventually(lambda: newer.bot.leader.is_in_charge and not stage.bot.leader.is_in_charge)
    assert len(standin.messages) == 3 and not [e for e in standin.log if e.code]


@both_databases
async def test_the_older_takes_over_at_the_first_press_that_nobody_answers(
    stage, newer, standin, monkeypatch
):
    await newer.stop()
    hurry(monkeypatch)
    board = (await stage.command(1, "solitaire")).message
    assert "01" in board.buttons and stage.bot.leader.is_in_charge


async def test_the_older_takes_over_when_owed_work_stays_undone(stage, newer, standin):
    invitation = (await standin.command(1, "duel")).message
    await newer.stop()
    await stage.pass_time(340, wait=False)
    await eventually(lambda: "lapsed" in invitation.text)


async def test_the_older_never_takes_over_a_newer_releases_database(
    stage, newer, monkeypatch, complaints
):
    await newer.stop()
    hurry(monkeypatch)
    upgrade = sa.text("UPDATE alembic_version SET version_num = '9999'")
    await stage.bot.service.run(lambda tx: tx.execute(upgrade))
    await stage.command(1, "solitaire")
    assert "try again" in stage.private(1)[0].text
    assert "newer release" in complaints.take()[0] and not await stage.stored("solitaires")
