"""`blackjack restore`, and the backups that the bot makes by itself."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.cli import main
from bot.db import backups
from tests.support.databases import migrated, overwrite, released
from tests.support.games import stored
from tests.support.process import BotProcess, eventually
from tests.support.standin import StandIn


@pytest.fixture
def backup(tmp_path):
    released("1.1", f"sqlite:///{tmp_path}/old.db")
    return tmp_path / "old.db"


@pytest.fixture
def restore(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def restore(file, address):
        monkeypatch.setenv("DATABASE_URL", str(address))
        return main(["restore", str(file)]), "".join(capsys.readouterr())

    return restore


def games(address):
    return [(row["id"], row["moves"]) for row in stored(str(address))["solitaires"]]


def test_it_replaces_the_data_and_what_it_set_aside_restores_that_again(restore, backup, address):
    before = games(migrated(released("1.2", address)))
    status, output = restore(backup, address)
    assert status == 0 and games(address) == games(migrated(backup)) != before
    aside = Path(output.split()[-1]).rename("aside.db")
    assert restore(aside, address)[0] == 0 and games(address) == before


def test_it_fills_an_empty_database(restore, backup, address):
    status, output = restore(backup, address)
    assert status == 0 and "held" not in output and games(address)


def test_a_database_that_began_afresh_is_no_reason_to_reassure(restore, backup, address):
    assert "may repeat a day's post" in restore(backup, migrated(address))[1]
    assert "stays forgotten" in restore(backup, address)[1]


def test_it_replaces_a_damaged_file_and_its_leftovers(restore, backup, tmp_path):
    file = migrated(tmp_path / "live.db")
    overwrite(file)
    (tmp_path / "live.db-wal").write_bytes(b"left")
    status, output = restore(backup, file)
    assert status == 0 and games(file) and "may repeat a day's post" in output
    assert len(list(tmp_path.glob("live-before-restore-*"))) == 2
    backups.tidy(file, int(file.stat().st_mtime) + 15 * 86_400)
    assert not list(tmp_path.glob("live-before-*"))


def test_a_bad_backup_changes_nothing(restore, backup, address, tmp_path):
    before = games(migrated(released("1.2", address)))
    overwrite(backup)
    (tmp_path / "empty.db").touch()
    for name, words in ("old.db", "damaged"), ("none.db", "no backup"), ("empty.db", "none of"):
        status, output = restore(name, address)
        assert status == 1 and words in output and games(address) == before


async def test_it_refuses_while_the_bot_runs_and_not_after_a_kill(
    restore, backup, address, tmp_path
):
    async with StandIn() as standin, BotProcess(standin, tmp_path, DATABASE_URL=address) as bot:
        await bot.ready()
        status, output = restore(backup, address)
        assert status == 1 and "bot is running" in output and not games(address)
        bot.process.kill()
        await bot.ended()
    await eventually(lambda: restore(backup, address)[0] == 0)


def test_the_bot_keeps_one_backup_from_each_of_seven_nights(tmp_path):
    file, start = migrated(tmp_path / "live.db"), datetime(2026, 3, 1, 4, tzinfo=UTC)
    for hours in range(0, 9 * 24, 12):
        backups.nightly(file, start + timedelta(hours=hours))
    names = sorted(path.name for path in (tmp_path / "live-backups").iterdir())
    assert names == [f"blackjack-2026-03-{day:02}-040000.db" for day in range(3, 10)]


def test_a_damaged_file_pushes_out_no_backup(tmp_path, complaints):
    file = migrated(tmp_path / "live.db")
    overwrite(file)
    backups.nightly(file, datetime.now(UTC))
    assert "damaged" in complaints.take()[0] and not list((tmp_path / "live-backups").iterdir())
