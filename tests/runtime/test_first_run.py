"""`blackjack init`, with its answers on standard input."""

import asyncio
import io
import stat
from pathlib import Path

import pytest

from bot import config
from bot.cli import main
from tests.support.process import TOKEN

ENV = Path(".env")


@pytest.fixture
def init(portal, capsys, monkeypatch):
    monkeypatch.setattr("bot.runtime.logs.start", lambda _: None)
    monkeypatch.delenv("DISCORD_TOKEN")
    commands_only = {
        "oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}
    }
    portal.application["integration_types_config"] = {"0": commands_only, "1": commands_only}

    async def init(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\r\n" for line in lines)))
        status = await asyncio.to_thread(main, ["init"])
        output = "".join(capsys.readouterr())
        assert TOKEN not in output
        return status, output

    return init


async def test_a_new_application_ends_with_no_warning_an_avatar_and_its_link(
    init, portal, complaints, monkeypatch
):
    monkeypatch.setattr("discord.VoiceClient.warn_nacl", True)
    status, output = await init(f' "{TOKEN}" ', "y", "Yes")
    assert status == 0 and "warn" not in output and "oauth2/authorize?client_id=" in output
    assert ENV.read_bytes() == f"DISCORD_TOKEN={TOKEN}\n".encode()
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600
    assert portal.user["avatar"].startswith("data:image/png") and not portal.application["icon"]
    assert output.startswith("Reading the token")
    assert portal.application["integration_types_config"].keys() == {"0", "1"}


async def test_nothing_of_the_applications_changes_without_a_yes(init, portal):
    status, output = await init(TOKEN)
    assert status == 0 and "warn  Install link" in output
    assert not [request for request in portal.requests if request.method == "PATCH"]


async def test_a_refused_or_missing_token_writes_nothing(init, portal):
    portal.status = 401
    for lines, words in ([TOKEN], "Discord refused"), ([], "is not set"):
        status, output = await init(*lines)
        assert status == 1 and words in output and not ENV.exists()


async def test_another_token_is_replaced_only_after_a_yes_and_the_rest_is_kept(init):
    ENV.write_text("# Mine, für mich\r\nDISCORD_TOKEN=old\r\nPORT=80", encoding="utf-16")
    before = ENV.read_bytes()
    assert (await init(TOKEN))[0] == 1 and ENV.read_bytes() == before
    assert (await init(TOKEN, "y"))[0] == 0
    assert ENV.read_text("utf-8") == f"# Mine, für mich\nPORT=80\nDISCORD_TOKEN={TOKEN}\n"


async def test_at_a_terminal_the_token_is_asked_for_without_an_echo(init, monkeypatch):
    monkeypatch.setattr(
        io, "StringIO", type("Terminal", (io.StringIO,), {"isatty": lambda _: True})
    )
    monkeypatch.setattr("getpass.getpass", lambda _: TOKEN)
    assert (await init())[0] == 0 and config.load().token == TOKEN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_secret_may_be_in_a_file(tmp_path, encoding):
    environ = {}
    for name, value in ("DISCORD_TOKEN", TOKEN), ("DATABASE_URL", "postgres://u:p@h/d"):
        (tmp_path / name).write_text(f"{value}\r\n", encoding=encoding)
        environ[f"{name}_FILE"] = str(tmp_path / name)
    settings = config.load(environ, tmp_path / ".env")
    assert (settings.token, settings.database_url) == (TOKEN, "postgres://u:p@h/d")


@pytest.mark.parametrize(
    ("contents", "more", "words"),
    [
        (None, {}, "cannot be read"),
        ("", {}, "one line"),
        ("a\nb", {}, "one line"),
        ("a.db", {"DATABASE_URL": "b.db"}, "both set"),
    ],
)
def test_a_bad_secret_file_never_falls_back_to_sqlite(tmp_path, contents, more, words):
    if contents is not None:
        (tmp_path / "url").write_text(contents)
    with pytest.raises(config.BadSetting, match=words):
        config.database_url({"DATABASE_URL_FILE": str(tmp_path / "url"), **more}, tmp_path / ".env")


async def test_a_token_in_the_environment_is_used_and_not_written(init, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert (await init())[0] == 0 and not ENV.exists()
