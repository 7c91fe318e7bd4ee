"""Files that the bot's user is shut out of, as in a container with a volume that root owns."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot import config
from bot.cli import main
from bot.db import diagnosis
from bot.db.refusals import BadDatabase
from tests.support.databases import migrated

UID = os.getuid() or 10001


@pytest.fixture
def volume(monkeypatch):
    """A folder with a database and a backup. Only root could reach one in `tmp_path`."""
    with tempfile.TemporaryDirectory() as name, monkeypatch.context() as patch:
        patch.chdir(name)
        patch.setenv("DATABASE_URL", migrated("games.db"))
        patch.delenv("RAILWAY_ENVIRONMENT_ID", raising=False)
        assert main(["backup", "saved"]) == 0
        next(Path("saved").iterdir()).rename("saved/backup.db")
        for path in Path(name), *Path(name).rglob("*"):
            path.chmod(0o777)
        yield Path(name).resolve()


@contextmanager
def shut_out_of(path, mode):
    user = os.getuid()
    path.chmod(mode)
    os.setresuid(UID, UID, user)  # Permissions do not stop root.
    try:
        yield
    finally:
        os.setresuid(user, user, user)
        path.chmod(0o777)


@pytest.mark.parametrize(
    ("name", "mode", "action"),
    [
        ("", 0, "open"),
        ("", 0o555, "write to"),
        ("games.db", 0, "read"),
        ("games.db", 0o444, "write to"),
    ],
)
def test_a_start_and_the_doctor_name_the_path_the_uid_and_the_fix(volume, name, mode, action):
    with shut_out_of(volume / name, mode):
        with pytest.raises(BadDatabase) as caught:
            migrated(volume / "games.db")
        *_, finding = diagnosis.examine(str(volume / "games.db"), None)
    assert finding.text == str(caught.value)
    assert f"(uid {UID}) may not {action} {volume / name}. " in finding.text
    assert "chown" in finding.text


@pytest.mark.parametrize(
    ("command", "name", "mode", "action"),
    [
        ("backup saved", "", 0, "open"),
        ("backup saved", "games.db", 0, "read"),
        ("backup saved", "saved", 0o555, "write to"),
        ("copy-db saved/backup.db new.db", "saved", 0, "open"),
        ("copy-db saved/backup.db new.db", "saved/backup.db", 0, "read"),
        ("copy-db games.db saved/new.db", "saved", 0o555, "write to"),
    ],
)
def test_so_do_the_commands(volume, capsys, command, name, mode, action):
    with shut_out_of(volume / name, mode):
        assert main(command.split()) == 1
    assert f"(uid {UID}) may not {action} {volume / name}. " in capsys.readouterr().err


def test_a_closed_folder_is_not_blamed_on_a_settings_file_and_railway_has_its_own_fix(
    volume, monkeypatch
):
    monkeypatch.setenv("RAILWAY_ENVIRONMENT_ID", "1")
    with shut_out_of(volume, 0), pytest.raises(config.BadSetting) as caught:
        config.load()
    assert ".env" not in str(caught.value) and "RAILWAY_RUN_UID=0" in str(caught.value)
