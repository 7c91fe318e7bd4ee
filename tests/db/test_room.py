"""The bot's copies of its file: on a small disk, after a kill, and when root made them."""

import os
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from bot.cli import main
from bot.db import backups, diagnosis, files, partial, room
from bot.db.database import Database
from bot.findings import Verdict
from tests.support.databases import migrated, overwrite

MB, USER = 1 << 20, 10_001
NIGHT = datetime(2026, 3, 1, 4, tzinfo=UTC)
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return migrated(tmp_path / "data" / "live.db")


@pytest.fixture
def free(file, monkeypatch):
    """Puts the file on a disk of 40 MB. Returns a function that says how much is free."""

    def free():
        return 40 * MB - sum(p.stat().st_size for p in file.parent.rglob("*") if p.is_file())

    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free()))
    return free


def failures(file):
    found = diagnosis.examine(str(file), None)
    return [finding.subject for finding in found if finding.verdict is Verdict.FAILURE]


def test_on_a_small_disk_backups_go_on_and_the_file_keeps_room(file, free, monkeypatch):
    def copy(file, target, emptied):
        assert free() - file.stat().st_size >= 2 * MB
        target.touch()
        os.truncate(target, file.stat().st_size)

    monkeypatch.setattr(files, "snapshot", copy)
    newest = []
    for day in range(150):
        os.truncate(file, 3 * MB + day * MB // 10)
        backups.nightly(file, NIGHT + timedelta(day))
        newest.append(room.backups_in(room.nightly_folder(file))[-1])
        assert free() >= 2 * MB
    assert len(set(newest[:90])) == 90 and len(room.backups_in(newest[-1].parent)) == 1


def test_the_doctor_fails_on_a_nearly_full_disk(file, free):
    assert not failures(file)
    (file.parent / "other").write_bytes(bytes(free() - MB))
    assert failures(file) == ["Room"]


def test_the_doctor_fails_if_a_running_bot_has_no_recent_backup(file):
    long_ago = (time.time() - 3 * 86_400,) * 2
    backups.nightly(file, NIGHT)
    [backup] = room.backups_in(room.nightly_folder(file))
    with files.in_use(file):
        os.utime(files.marker_of(file), long_ago)
        assert not failures(file)
        os.utime(backup, long_ago)
        assert failures(file) == ["Backups"]
    assert not failures(file)
    with files.in_use(file):  # It has only just started.
        assert not failures(file)


@pytest.mark.parametrize("at_a_start", [True, False])
def test_what_a_kill_left_is_swept_but_not_a_backup_in_progress(file, at_a_start):
    left = room.nightly_folder(file) / ".partial-killed"
    left.mkdir(parents=True)
    with partial.written_whole(left.with_name("other.db")) as in_progress:
        left.mkdir(exist_ok=True)
        (left / "partial.db").write_text("A forgotten name")
        backups.tidy(file, 0) if at_a_start else backups.nightly(file, NIGHT)
        assert in_progress.exists() and not left.exists()


@as_root
def test_what_root_backs_up_and_restores_keeps_the_databases_owner(file, monkeypatch):
    for path in file, file.parent:
        os.chown(path, USER, USER)
    monkeypatch.setenv("DATABASE_URL", str(file))
    assert main(["backup", str(room.nightly_folder(file))]) == 0
    assert main(["restore", str(*room.backups_in(room.nightly_folder(file)))]) == 0
    assert {path.stat().st_uid for path in file.parent.rglob("*")} == {USER}
    assert not failures(file)
    os.chown(room.nightly_folder(file), 0, 0)
    assert any("chown -R 10001" in found.text for found in diagnosis.examine(str(file), None))


@as_root
def test_root_restores_into_a_new_folder_for_the_owner_of_the_one_above(file, monkeypatch):
    os.chown(file.parent, USER, USER)
    monkeypatch.setenv("DATABASE_URL", str(restored := file.parent / "new" / "bot.db"))
    assert main(["restore", str(file)]) == 0
    assert restored.stat().st_uid == restored.parent.stat().st_uid == USER


def test_on_a_tight_disk_a_damaged_file_pushes_out_no_backup(file, free, complaints):
    for day in range(3):
        backups.nightly(file, NIGHT + timedelta(day))
    (file.parent / "other").write_bytes(bytes(free() - MB))
    overwrite(file)
    backups.nightly(file, NIGHT + timedelta(3))
    assert (
        "damaged" in complaints.take()[0] and len(room.backups_in(room.nightly_folder(file))) == 3
    )


def test_a_windows_network_path_has_no_host_in_its_uri():
    assert files.uri_of(PureWindowsPath(r"\\nas\bot\a b.db")) == "file:////nas/bot/a%20b.db"
    assert files.uri_of(PureWindowsPath(r"C:\bot\a.db")) == "file:///C:/bot/a.db"


def test_a_commit_asks_macos_for_a_full_sync(file):
    with closing(Database(str(file))) as database, database.transaction() as tx:
        assert tx.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
