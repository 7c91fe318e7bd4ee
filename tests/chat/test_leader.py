"""Two processes on one database and one token."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.core.games import Post
from bot.core.screen import note
from bot.db.database import Refused
from tests.support.payloads import CHANNEL_ID, LOADING, Channel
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


@pytest.mark.parametrize("is_filled", [False, True])
async def test_a_placeholder_in_doubt_is_the_olders_if_nobody_fills_it(
    stage, newer, standin, monkeypatch, is_filled
):
    await newer.stop()
    hurry(monkeypatch)
    monkeypatch.setattr("bot.chat.reply._ABANDONED_AFTER", 0)
    standin.lose_reply("/callback")
    first_look = standin.delay_reply("/@original", method="GET")
    command = await stage.command(1, "solitaire", wait=False)
    await first_look.caught.wait()
    if is_filled:
        command.original["flags"] &= ~LOADING
    first_look.release()
    await stage.idle()
    assert stage.bot.leader.is_in_charge is not is_filled
    assert any("01" in message.buttons for message in standin.messages.values()) is not is_filled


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


async def stand_by(stage):
    stage.bot.owed.wake_by(0)
    await eventually(lambda: not stage.bot.leader.is_in_charge)


async def test_one_slow_post_does_not_make_the_older_take_over(stage, newer, standin):
    await stand_by(stage)
    hang = standin.hang(r"/channels/\d+/messages$", method="POST")
    await standin.command(9, "settings", recap_channel=Channel(CHANNEL_ID))
    for _ in range(12):
        await stage.pass_time(5, wait=False)
        newer.bot.tick()
        await eventually(lambda: not newer.bot.tasks.has_timed_work)
    assert hang.caught.is_set() and not stage.bot.leader.is_in_charge
    hang.release()


async def test_work_that_is_not_yet_due_is_no_reason_to_take_over(stage, newer):
    await eventually(lambda: not newer.bot.tasks.has_timed_work)
    await stand_by(stage)
    await stage.pass_time(15, wait=False)
    assert not stage.bot.leader.is_in_charge


async def test_a_refusal_from_before_the_latest_takeover_changes_nothing(stage, monkeypatch):
    leader, run = stage.bot.leader, stage.service.run

    async def refused_after_a_takeover(job):
        monkeypatch.setattr(stage.service, "run", run)
        leader.is_in_charge = False
        await leader._take_over()
        raise Refused

    await stage.idle()
    monkeypatch.setattr(stage.service, "run", refused_after_a_takeover)
    assert await leader.run(lambda tx: 1) is None and leader.is_in_charge


async def test_a_process_that_loaded_the_days_post_before_it_was_made_posts_no_second(stage):
    await stage.play(1, "daily")
    await stage.pass_time(10)
    [stored], shown = await stage.stored("daily_cards"), stage.public()
    late = Post(stored["id"], "first", stored["guild_id"], stored["channel_id"])
    posted = await stage.bot.kit.poster.post(late, note("The day's post"))
    assert posted.post.message_id == stored["message_id"] and stage.public() == shown
