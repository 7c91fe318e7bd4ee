"""More work than the bot can hold, and a database that is locked, hung or wrongly asked."""

import asyncio
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.db.database import Database
from bot.features.solitaire import store as solitaires
from tests.support.exchange import DEFERRED_UPDATE, NEW_MESSAGE
from tests.support.process import eventually
from tests.support.stage import LONG


@pytest.fixture
async def hang_database(stage):
    """Takes SQLite's one connection with a job that waits for the event returned."""
    is_hung, is_released, jobs = threading.Event(), threading.Event(), []

    async def hang(run):
        jobs.append(asyncio.create_task(run(lambda _: (is_hung.set(), is_released.wait(90)))))
        await eventually(is_hung.is_set)
        return is_released

    yield hang
    is_released.set()
    await asyncio.gather(*jobs, return_exceptions=True)


async def test_past_the_limit_a_request_is_refused_at_once(stage, hang_database, monkeypatch):
    monkeypatch.setattr("bot.chat.router.MOST_IN_HAND", 3)
    release = await hang_database(stage.bot.service.run)
    held = [await stage.command(user_id, "solitaire", wait=False) for user_id in (1, 2, 3)]
    refused = await stage.standin.command(4, "solitaire")
    assert "very busy" in refused.text and refused.message["owner"] == 4
    assert refused.kind == NEW_MESSAGE and not any(command.kind for command in held)
    release.set()
    await stage.idle()
    assert sorted(game["user_id"] for game in await stage.stored("solitaires")) == [1, 2, 3]


async def test_a_crowd_is_acknowledged_before_any_work(stage, hang_database, monkeypatch):
    boards = {user_id: (await stage.command(user_id, "solitaire")).message for user_id in (1, 2)}
    monkeypatch.setattr("bot.chat.router.CROWD", 0)
    release = await hang_database(stage.bot.service.run)
    presses = [await stage.press(n, board, "01", wait=False) for n, board in boards.items()]
    await stage.answered()
    release.set()
    await stage.idle()
    assert [(press.kind, len(stage.requests(press.token))) for press in presses] == [
        (DEFERRED_UPDATE, 2)
    ] * 2
    assert not any("01" in board.buttons for board in boards.values())


@pytest.mark.parametrize("by", ["run", "run_behind"])
async def test_a_hung_database_is_not_waited_for(stage, hang_database, monkeypatch, complaints, by):
    board = (await stage.command(1, "solitaire")).message
    with monkeypatch.context() as impatient:
        release = await hang_database(getattr(stage.bot.service, by))
        impatient.setattr("bot.core.service.PATIENCE", 0.1)
        assert "try again" in (await stage.press(1, board, "01")).text
    release.set()
    assert (await stage.stored("solitaires"))[0]["moves"] == ""
    assert complaints.take() == ["The database is unavailable (no answer)."]


async def test_a_move_that_was_given_up_is_not_saved_later(stage, monkeypatch, complaints):
    board = (await stage.command(1, "solitaire")).message
    await stage.press(1, board, "01")
    release, save = threading.Event(), solitaires.save_moves
    with monkeypatch.context() as slow:
        slow.setattr(solitaires, "save_moves", lambda *args: release.wait(90) and save(*args))
        slow.setattr("bot.core.service.PATIENCE", 0.3)
        assert "try again" in (await stage.press(1, board, "02")).text
    release.set()
    assert (await stage.stored("solitaires"))[0]["moves"] == "1" and complaints.take()


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_a_locked_row_fails_only_its_own_request(stage, database, complaints):
    locked, free = await stage.duel(), await stage.duel(first=3, second=4)
    for user_id, table in (1, locked), (3, free), (4, free):
        await stage.press(user_id, table, "Hit")
    await stage.pass_time(100)
    with closing(Database(database)) as other, other.transaction() as tx:
        tx.execute(sa.text("UPDATE duels SET resigned = resigned WHERE player1 = 1"))
        tx.execute(
            sa.text("SELECT * FROM owed WHERE kind = 'duel' ORDER BY subject LIMIT 1 FOR UPDATE")
        )
        refused = await stage.press(2, locked, "Hit", wait=False)
        board = await stage.command(5, "solitaire")
        assert "try again" in refused.text and "01" in board.buttons
        await stage.pass_time(5)
    await stage.pass_time(80)
    assert "user3 ran out of time" in free.text and len(complaints.take()) == 2


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
@pytest.mark.parametrize(
    ("command", "label", "table"),
    [("solitaire", "01", "solitaires"), ("duel", "Accept", "duels"), ("party", "Join", "contests")],
)
async def test_a_crowd_on_one_locked_game_holds_up_no_other(
    stage, database, monkeypatch, command, label, table
):
    message = (await stage.command(1, command)).message
    monkeypatch.setattr("bot.db.database._LOCK_WAIT_MS", 1000 * LONG)
    with closing(Database(database)) as other, other.transaction() as tx:
        tx.execute(sa.text(f"SELECT id FROM {table} FOR UPDATE")).all()
        crowd = [await stage.press(n, message, label, wait=False) for n in range(2, 12)]
        await eventually(lambda: stage.bot.router.in_hand == len(crowd))
        board = await stage.command(20, "solitaire", wait=False)
        await eventually(lambda: board.kind)
        assert "01" in board.buttons and not any(press.kind for press in crowd)
    await stage.idle()
    assert all(press.kind for press in crowd)
    assert not any("try again" in press.text for press in crowd if press.message)


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
async def test_a_mistake_in_sql_is_logged_as_a_bug(stage, monkeypatch, complaints):
    board = (await stage.command(1, "solitaire")).message
    monkeypatch.setattr(solitaires, "_GET", sa.text("SELECT nonsense FROM solitaires"))
    assert "wrong on my side" in (await stage.press(1, board, "01")).text
    assert stage.bot.metrics.errors == {"bug": 1} and len(complaints.take()) == 1


async def test_a_slow_press_is_deferred(stage, hang_database, monkeypatch):
    board = (await stage.command(1, "solitaire")).message
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0.05)
    release = await hang_database(stage.bot.service.run)
    press = await stage.press(1, board, "01", wait=False)
    await stage.answered()
    release.set()
    await stage.idle()
    assert press.kind == DEFERRED_UPDATE and "01" not in board.buttons


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
async def test_a_locked_database_gets_everyone_a_private_try_again(
    stage, database, monkeypatch, complaints
):
    async def press_all():
        presses = [await stage.press(n, board, "01", wait=False) for n, board in boards.items()]
        await stage.idle()
        return presses

    boards = {n: (await stage.command(n, "solitaire")).message for n in range(100, 120)}
    with monkeypatch.context() as impatient:
        impatient.setattr("bot.core.service.PATIENCE", 0.5)
        with closing(Database(database)) as other, other.transaction() as tx:
            tx.execute(sa.text("UPDATE solitaires SET hinted = hinted"))
            answers = await press_all()
    assert all("try again" in answer.text and answer.message["owner"] for answer in answers)
    assert {game["moves"] for game in await stage.stored("solitaires")} == {""}
    await press_all()
    assert {game["moves"] for game in await stage.stored("solitaires")} == {"1"}
    assert len(complaints.take()) == len(boards)


async def test_a_flood_is_limited_but_two_games_in_a_burst_pass(stage, standin):
    for _ in range(2):
        board = await stage.command(1, "solitaire")
        game = board.buttons["01"].split(":")[1]
        for version, slot in enumerate([17, 18, 19, 20, *range(1, 17)]):
            await standin.press(1, board.message, f"sol.place:{game}:{version}:{slot}", wait=False)
        await stage.idle()
        assert "Play again" in board.buttons
    flood = await asyncio.gather(*(standin.command(1, "help") for _ in range(100)))
    limited = [answer for answer in flood if "Easy there" in answer.text]
    assert limited and all(answer.kind == NEW_MESSAGE for answer in limited)
    assert "01" in (await stage.command(2, "solitaire")).buttons
