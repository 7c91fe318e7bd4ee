"""The SQLite file: restoring it with cp, who may read it, and what stays in it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.core.store import people
from bot.db import diagnosis, erasure, files, room
from bot.db.database import Database
from bot.db.partial import written_whole
from bot.db.refusals import BadDatabase
from bot.findings import Verdict
from tests.support.databases import migrated
from tests.support.games import stored


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "games.db")
    migrated("games.db")


def add_member(database, user_id, name="Ada"):
    with database.transaction() as tx:
        people.note(tx, 1, user_id, name, "en")


def test_a_copy_put_back_over_a_killed_bots_file_opens_as_it_was_copied():
    shutil.copy("games.db", "copy")
    with closing(Database("games.db")) as database:
        add_member(database, 1)
        left_by_a_kill = {file: file.read_bytes() for file in Path().glob("games.db*")}
    for file, data in left_by_a_kill.items():
        file.write_bytes(data)
    shutil.copy("copy", "games.db")
    assert stored(migrated("games.db"))["members"] == []


@pytest.fixture
def killed_in_a_transaction():
    """Leaves an early `copy`, and the file with one member and the journal of many more."""
    shutil.copy("games.db", "copy")
    with closing(Database("games.db")) as database:
        add_member(database, 1)
        with database.transaction() as tx:
            tx.exec_driver_sql("PRAGMA cache_size = 1")  # So that the file itself is written to.
            for user_id in range(2, 2000):
                people.note(tx, 1, user_id, "Ada", "en")
            left = {file: file.read_bytes() for file in Path().glob("games.db*")}
    for file, data in left.items():
        file.write_bytes(data)


def test_a_file_is_rolled_back_by_its_own_journal(killed_in_a_transaction):
    assert len(stored(migrated("games.db"))["members"]) == 1


def test_a_copy_beside_another_files_journal_is_refused_untouched(killed_in_a_transaction):
    shutil.copy("copy", "games.db")
    with pytest.raises(BadDatabase, match=r"Move games\.db-journal aside"):
        migrated("games.db")
    assert Path("games.db").read_bytes() == Path("copy").read_bytes()


def test_an_index_that_disagrees_with_its_table_is_damage(capsys):
    with closing(Database("games.db")) as database:
        add_member(database, 1)
    with closing(sqlite3.connect("games.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute(
            "UPDATE sqlite_master SET sql = replace(sql, '(user_id)', '(name)') "
            "WHERE name = 'members_by_user'"
        )
    assert list(diagnosis.examine("games.db", None))[-1].verdict is Verdict.FAILURE
    assert main(["backup", "saved"]) == 1 and "is damaged" in capsys.readouterr().err
    with pytest.raises(BadDatabase, match="is damaged"):
        migrated("games.db")


def test_new_restored_and_copied_files_are_for_their_owner_alone():
    assert main(["copy-db", "games.db", "restored.db"]) == 0
    shutil.copy("games.db", "copied.db")
    Path("copied.db").chmod(0o644)
    migrated("copied.db")
    assert {file.stat().st_mode & 0o777 for file in Path().iterdir()} == {0o600}


def test_a_forgotten_name_is_nowhere_in_the_files():
    with closing(Database("games.db")) as database:
        with database.transaction() as tx:
            # A stale copy of a row, as SQLite now and then leaves when rows move between pages.
            tx.exec_driver_sql("PRAGMA secure_delete = OFF")
            for user_id, name in (1, "Lovelace"), (2, "Stays"), (1, "Ada King, Countess Lovelace"):
                people.note(tx, 1, user_id, name, "en")
        assert Path("games.db").read_bytes().count(b"Lovelace") == 2
    with closing(Database("games.db")) as database, database.transaction() as tx:
        erasure.erase_member(tx, 1, 0)
    assert not any(b"Lovelace" in file.read_bytes() for file in Path().iterdir())
    assert [member["name"] for member in stored("games.db")["members"]] == ["Stays"]


def test_the_copy_before_a_migration_is_deleted_after_14_days():
    day = 24 * 3600
    for name, made in ("games-before-0003.db", 0), ("games-before-0004.db", 2), ("mine.db", 0):
        Path(name).touch()
        os.utime(name, (made * day, made * day))
    room.drop_old_copies(Path("games.db").absolute(), 15 * day)
    assert sorted(map(str, Path().iterdir())) == ["games-before-0004.db", "games.db", "mine.db"]


def test_the_bot_can_commit_while_a_backup_is_checked_and_written(monkeypatch):
    write = written_whole
    with closing(Database("games.db")) as database:
        monkeypatch.setattr(files, "written_whole", lambda to: add_member(database, 1) or write(to))
        assert main(["backup", "saved"]) == 0
    assert len(stored("games.db")["members"]) == 1
