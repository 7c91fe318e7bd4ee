import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.db import diagnosis, schema, transfer
from bot.db.database import Database
from bot.db.refusals import BadDatabase
from bot.db.tables.live import tokens
from tests.support.databases import migrated, overwrite, released
from tests.support.games import stored

LATER = """
from alembic import op
revision, down_revision = "9000", "{}"
def upgrade():
    op.execute("CREATE TABLE later (id integer)")
"""


@pytest.fixture
def backup(tmp_path, monkeypatch):
    """Runs the command as cron would, with no token."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(transfer, "_BATCH", 2)

    def backup(address, *flags):
        monkeypatch.setenv("DATABASE_URL", str(address))
        return main(["backup", "saved", *flags])

    return backup


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration, so that every database is an older one."""
    folder = shutil.copytree(schema._MIGRATIONS, tmp_path / "migrations")
    (folder / "versions/9000_later.py").write_text(LATER.format(schema.revisions()[-1]))
    monkeypatch.setattr(schema, "_MIGRATIONS", folder)


def revision_of(address):
    with closing(Database(str(address))) as database, transfer.reading(database) as tx:
        return schema.revision(tx)


def test_a_backup_is_one_private_file_that_restores_to_either_database(backup, address, postgres):
    assert backup(migrated(released("1.0", address))) == 0
    (saved,) = Path("saved").iterdir()
    assert saved.stat().st_mode & 0o077 == 0
    before = saved.read_bytes()
    for target in "restored.db", postgres.new_database():
        assert main(["copy-db", str(saved), target]) == 0
        assert stored(target) == stored(address)
    assert saved.read_bytes() == before


def test_an_older_database_is_saved_as_it_is_and_restored_up_to_date(
    backup, address, postgres, next_release
):
    assert backup(released("1.0", address)) == 0
    (saved,) = Path("saved").iterdir()
    assert revision_of(saved) == revision_of(address) == "0001"
    target = postgres.new_database()
    assert main(["copy-db", str(saved), target]) == 0
    restored, original = stored(target), stored(migrated(address))
    for place in restored["guilds"] + original["guilds"]:
        del place["used_at"]  # The migration sets it to its own time.
    assert revision_of(target) == "9000" and restored == original


def test_a_backup_holds_what_a_running_bot_has_committed_and_no_more(backup):
    with closing(sqlite3.connect(migrated("games.db"), isolation_level=None)) as bot:
        bot.execute("INSERT INTO guilds (id) VALUES (1)")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("INSERT INTO guilds (id) VALUES (2)")
        assert backup("games.db") == 0
    (saved,) = Path("saved").iterdir()
    assert [guild["id"] for guild in stored(str(saved))["guilds"]] == [1]


def test_keep_deletes_only_the_oldest_backups(backup):
    Path("saved").mkdir()
    names = [f"blackjack-2001-01-0{day}-000000.db" for day in (1, 2, 3, 4)]
    for name in *names, "blackjack.db", "notes.txt":
        Path("saved", name).touch()
    assert backup(migrated(f"saved/{names[0]}"), "--keep", "2") == 0
    left = sorted(path.name for path in Path("saved").iterdir())
    assert left == [names[0], names[3], left[2], "blackjack.db", "notes.txt"]
    with pytest.raises(SystemExit):
        backup("games.db", "--keep", "0")


def test_a_failed_backup_says_why_and_deletes_nothing(backup, capsys):
    Path("saved").mkdir()
    (old := Path("saved/blackjack-2001-01-01-000000.db")).touch()
    overwrite(migrated(Path("damaged.db")))
    Path("empty.db").touch()
    for address, advice in [
        ("typo.db", "no database at"),
        ("damaged.db", "is damaged"),
        ("empty.db", "none of the bot's tables"),
    ]:
        assert backup(address, "--keep", "1") == 1
        assert advice in capsys.readouterr().err
    assert list(Path("saved").iterdir()) == [old] and not Path("typo.db").exists()


def test_a_file_is_backed_up_before_it_is_migrated(tmp_path, next_release):
    migrated(tmp_path / "new.db")
    migrated(released("1.0", f"sqlite:///{tmp_path}/old.db"))
    (saved,) = tmp_path.glob("*before*")
    assert saved.name == "old-before-9000.db" and revision_of(saved) == "0001"


def test_a_file_that_cannot_be_backed_up_is_not_migrated(tmp_path, next_release):
    address = released("1.0", f"sqlite:///{tmp_path}/old.db")
    (tmp_path / "old-before-9000.db").mkdir()
    with pytest.raises(BadDatabase, match="could not be backed up"):
        migrated(address)
    assert revision_of(address) == "0001" and not list(tmp_path.glob(".partial*"))


@pytest.fixture
def crashed(backup):
    """A backup with no games, and the files of a killed bot that kept a write-ahead log."""
    assert backup(migrated("live.db")) == 0
    with closing(sqlite3.connect("live.db", isolation_level=None)) as bot:
        bot.execute("PRAGMA journal_mode = WAL")
        bot.execute("INSERT INTO guilds (id) VALUES (1)")
        for suffix in "", "-wal", "-shm":
            shutil.copy(f"live.db{suffix}", f"games.db{suffix}")
    return next(Path("saved").iterdir())


def test_a_file_starts_with_its_own_log(crashed):
    assert len(stored(migrated("games.db"))["guilds"]) == 1


def test_a_backup_copied_beside_the_old_log_is_refused_untouched(crashed, backup, capsys):
    shutil.copy(crashed, "games.db")
    with pytest.raises(BadDatabase, match=r"Move games\.db-wal aside"):
        migrated("games.db")
    _, finding = diagnosis.examine("games.db", None)
    assert backup("games.db") == main(["copy-db", "games.db", "other.db"]) == 1
    assert capsys.readouterr().err.count(finding.text) == 2
    assert Path("games.db").read_bytes() == crashed.read_bytes()
    for suffix in "-wal", "-shm":
        Path(f"games.db{suffix}").unlink()
    assert stored(migrated("games.db"))["guilds"] == []


def test_copy_db_restores_beside_an_old_log(crashed):
    Path("games.db").unlink()
    assert main(["copy-db", str(crashed), "games.db"]) == 0
    assert stored(migrated("games.db"))["guilds"] == []


@pytest.fixture
def with_tokens(address):
    """Enough tokens to fill many pages, some of them already deleted."""
    with closing(Database(migrated(address))) as database, database.transaction() as tx:
        common = {"series_id": 1, "guild_id": 1, "user_id": 1, "expires_at": 1}
        token = common | {"message_id": 1, "is_private": True, "page": 0, "sealed": "hush" * 90}
        tx.execute(tokens.insert(), [token | {"interaction_id": n} for n in range(300)])
        tx.execute(tokens.delete().where(tokens.c.interaction_id < 100))
        tx.exec_driver_sql("INSERT INTO guilds (id) VALUES (1)")
    return address


def test_no_backup_or_copy_holds_a_trace_of_a_token(backup, with_tokens, postgres):
    server = postgres.new_database()
    assert backup(with_tokens) == 0
    for target in "saved/copy.db", server:
        assert main(["copy-db", with_tokens, target]) == 0
    for file in Path("saved").iterdir():
        assert b"hush" not in file.read_bytes()
    original = stored(with_tokens)
    assert len(original["tokens"]) == 200
    for copy in server, *Path("saved").iterdir():
        assert stored(str(copy)) == original | {"tokens": []}


@pytest.mark.parametrize("address", ["games.db"])
def test_nor_does_the_copy_before_a_migration(backup, with_tokens, next_release):
    assert len(stored(migrated(with_tokens))["tokens"]) == 200
    assert b"hush" not in Path("games-before-9000.db").read_bytes()


def test_an_older_database_with_ids_as_large_as_discords_is_saved(backup, address):
    with closing(Database(released("1.1", address))) as database, database.transaction() as tx:
        tx.exec_driver_sql(f"INSERT INTO guilds (id) VALUES ({2**61}), ({2**61 + 1})")
    assert backup(address) == 0
    (saved,) = Path("saved").iterdir()
    assert stored(migrated(str(saved)))["guilds"][-1]["id"] == 2**61 + 1
