"""A backup from the small hours, restored in the afternoon."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.cli import main
from bot.db import backups
from bot.db.database import Database
from tests.support.games import at
from tests.support.payloads import CHANNEL_ID, Channel

pytestmark = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def back_up(database, tmp_path):
    def back_up():
        with closing(Database(database)) as source:
            return backups.write(source, tmp_path, datetime.now(UTC))

    return back_up


@pytest.fixture
def restore(stage, database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", database)

    async def restore(backup):
        await stage.stop()
        stage.close_database()
        assert main(["restore", str(backup)]) == 0
        await stage.start()
        await stage.pass_time(20)

    return restore


async def go_to(stage, moment):
    stage.now = at(moment)
    await stage.pass_time(20)


async def test_nobody_comes_back_nothing_is_repeated_and_no_role_is_left_on(
    stage, standin, back_up, restore, known_deck
):
    role, standin.names[2] = standin.add_role(), "Forgettable"
    await go_to(stage, "2036-03-31 12:00")
    await stage.command(9, "settings", recap_channel=Channel(CHANNEL_ID))
    await stage.play(1, "daily")
    await stage.play(2, "daily", slots=range(16, 0, -1))
    await stage.play(3, "solitaire", private=True)
    await go_to(stage, "2036-04-01 04:00")
    backup = back_up()
    await stage.command(9, "settings", champion_role=role)
    await go_to(stage, "2036-04-01 12:00")
    await stage.forget(2)
    assert stage.pinged() == [[1]] and standin.roles_of(1) == {role.id}
    posts = len(stage.public())

    await restore(backup)

    assert stage.pinged() == [[1]] and len(stage.public()) == posts
    assert "Forgettable" not in str(await stage.stored()) + stage.public()[-1].text
    assert {row["user_id"] for row in await stage.stored("solitaires")} == {1, 3}
    assert not standin.roles_of(1)  # The backup has no champion role.
    if stage.service.file:
        assert b"Forgettable" not in stage.service.file.read_bytes()


async def test_a_duel_that_has_ended_since_stays_ended(stage, back_up, restore):
    table = await stage.duel()
    await stage.pass_time(10)
    backup = back_up()
    for user in 1, 2:
        await stage.press(user, table, "Stand")
    await stage.pass_time(10)
    await restore(backup)
    assert "a draw" in table.text and not stage.pinged()


async def test_a_member_who_came_back_before_the_backup_stays(stage, back_up, restore):
    await stage.forget(1)
    await stage.play(1)
    await restore(back_up())
    assert len(await stage.stored("solitaires")) == 1


async def test_a_member_who_is_merely_absent_is_not_erased(stage, back_up, restore, database):
    await stage.play(1)
    backup = back_up()
    for table in "members", "solitaires", "players":
        await stage.service.run(lambda tx, t=table: tx.exec_driver_sql(f"DELETE FROM {t}"))
    await restore(backup)
    assert len(await stage.stored("solitaires")) == 1


async def test_the_mark_holds_no_id_and_goes_after_14_days(stage, back_up):
    await stage.forget(123_456_789)
    with closing(sqlite3.connect(back_up())) as copy:
        assert "123456789" not in "".join(copy.iterdump()) and await stage.stored("forgotten")
    stage.now += 14 * 86_400
    await stage.pass_time(10)
    assert not await stage.stored("forgotten")
