import asyncio
import ssl
import subprocess
import time
from pathlib import Path

import pytest
from aiohttp import web
from discord.http import Route

from bot import config
from bot.cli import main
from bot.db import diagnosis
from bot.findings import Verdict
from tests.support.databases import migrated, overwrite, released
from tests.support.payloads import BOT_ID
from tests.support.postgres import ESCAPED, PASSWORD, free_port
from tests.support.process import TOKEN, BotProcess
from tests.support.standin import StandIn

COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}


@pytest.fixture
def doctor(portal, capsys, monkeypatch):
    """Runs the command, and gives its status and the lines that are not ok."""
    monkeypatch.setattr("bot.runtime.logs.start", lambda _: None)

    async def doctor(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        status = await asyncio.to_thread(main, ["doctor"])
        doctor.output = capsys.readouterr().out
        assert not any(secret in doctor.output for secret in (TOKEN, PASSWORD, ESCAPED, "hush"))
        lines = doctor.output.splitlines()[1:-1]
        return status, "\n".join(line for line in lines if not line.startswith("ok"))

    return doctor


async def test_a_first_run_passes_and_changes_only_the_commands(doctor, portal, tmp_path):
    assert await doctor() == (0, "")
    assert "998 of today's 1,000" in doctor.output and str(tmp_path) in doctor.output
    assert not list(tmp_path.iterdir())
    [change] = [request for request in portal.requests if request.method != "GET"]
    assert (change.method, change.path) == ("PUT", f"/api/applications/{BOT_ID}/commands")


@pytest.mark.parametrize(("seconds", "said"), [(-300, "s slow"), (2, "s fast")])
async def test_a_wrong_clock_is_pointed_out(doctor, monkeypatch, seconds, said):
    monkeypatch.setattr("bot.chat.clock._host_time", lambda: time.time() + seconds)
    monkeypatch.setattr("bot.chat.clock._TOLERANCE", 0)  # However slow this machine is.
    status, complaint = await doctor()
    assert status == 0 and said in complaint and "time synchronisation" in complaint


async def test_an_unreadable_catalogue_is_named(doctor, monkeypatch):
    monkeypatch.setattr("bot.language._catalogues", lambda: ["de", "it"])
    status, complaint = await doctor()
    assert status == 0 and "it.po cannot be used" in complaint


async def test_an_existing_database_is_described_and_unchanged(doctor, address, tmp_path):
    released("1.0", address)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert await doctor(DATABASE_URL=address) == (0, "")
    assert "revision 0001" in doctor.output and "Round trip" in doctor.output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("application", "status", "fix"),
    [
        ({"bot_require_code_grant": True}, 1, "switch off Requires OAuth2 Code Grant"),
        ({"interactions_endpoint_url": "https://hush"}, 1, "clear Interactions Endpoint URL"),
        ({"approximate_guild_count": 2501}, 1, "Set SHARD_COUNT"),
        ({"install_params": COMMANDS_ONLY}, 0, "add the scope bot"),
        ({"integration_types_config": {"0": {"oauth2_install_params": COMMANDS_ONLY}}}, 0, "scope"),
    ],
)
async def test_each_wrong_portal_setting_gets_its_fix(doctor, portal, application, status, fix):
    portal.application |= application
    result, complaint = await doctor()
    assert result == status and fix in complaint and "\n" not in complaint


@pytest.mark.parametrize(("left", "status", "fix"), [(0, 1, "within 2 h"), (50, 0, "restarting")])
async def test_few_logins_are_pointed_out(doctor, portal, left, status, fix):
    portal.logins = left
    result, complaint = await doctor()
    assert result == status and fix in complaint


async def test_a_bad_database_and_a_bad_token_are_both_reported(doctor, portal):
    portal.status = 401
    overwrite(migrated(Path("blackjack.db")))
    status, complaints = await doctor()
    assert status == 1 and "is damaged" in complaints and "Reset Token" in complaints


async def test_a_database_that_is_down_fails(doctor):
    status, complaint = await doctor(DATABASE_URL=f"postgres://u:hush@127.0.0.1:{free_port()}/d")
    assert status == 1 and "Check DATABASE_URL" in complaint


async def test_a_bad_setting_fails_before_any_request(doctor, portal):
    status, complaint = await doctor(PORT="hush")
    assert status == 1 and "PORT takes" in complaint and not portal.requests


async def test_requests_go_through_the_proxy(doctor, portal, monkeypatch):
    nowhere = f"127.0.0.1:{free_port()}"
    monkeypatch.setattr(Route, "BASE", f"http://{nowhere}/api")
    assert "Check the network" in (await doctor())[1]
    assert await doctor(HTTPS_PROXY=f"http://u:hush@{portal.address}") == (0, "")
    assert "Proxy-Authorization" in portal.requests[0].headers
    assert "Check HTTPS_PROXY" in (await doctor(HTTPS_PROXY=f"http://u:hush@{nowhere}"))[1]


async def test_an_untrusted_certificate_names_its_fix(doctor, portal, monkeypatch):
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    await web.TCPSite(portal.server, "127.0.0.1", 0, ssl_context=context).start()
    monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{portal.server.addresses[1][1]}/api")
    status, complaint = await doctor()
    assert status == 1 and "SSL_CERT_FILE" in complaint


@pytest.mark.parametrize(
    ("settings", "file", "verdict"),
    [
        ({}, "/app/a.db", Verdict.OK),
        ({"FLY_APP_NAME": "a"}, "/data/games/a.db", Verdict.OK),
        ({"BLACKJACK_IMAGE": "1"}, "/app/a.db", Verdict.FAILURE),
        ({"BLACKJACK_IMAGE": "1"}, "/tmp/a.db", Verdict.FAILURE),
        ({"DYNO": "worker.1"}, "/data/a.db", Verdict.FAILURE),
        ({"DYNO": "worker.1", "DISK_IS_PERSISTENT": "True"}, "/data/a.db", Verdict.OK),
        ({"RENDER": "true", "DISK_IS_PERSISTENT": "false"}, "/data/a.db", Verdict.FAILURE),
    ],
)
def test_only_a_volume_outlasts_a_host_that_wipes_its_disk(
    monkeypatch, tmp_path, settings, file, verdict
):
    monkeypatch.setattr(Path, "is_mount", lambda path: str(path) in ("/", "/data", "/tmp"))
    host = config.load({"DISCORD_TOKEN": "t"} | settings, tmp_path / ".env").host
    assert diagnosis.durability(Path(file), host).verdict is verdict


@pytest.mark.parametrize("name", ["DYNO", "RAILWAY_ENVIRONMENT_ID", "RENDER", "FLY_APP_NAME"])
async def test_a_disk_that_is_wiped_stops_the_doctor_and_the_bot(doctor, tmp_path, name):
    status, complaint = await doctor(**{name: "1"})
    assert status == 1 and "DISK_IS_PERSISTENT=true" in complaint and "Heroku" not in complaint
    async with StandIn() as standin, BotProcess(standin, tmp_path, **{name: "1"}) as bot:
        assert await bot.ended() == 1 and "DISK_IS_PERSISTENT=true" in bot.log
    assert not list(tmp_path.iterdir())


async def test_the_doctor_says_whether_the_connection_is_encrypted(doctor, postgres, monkeypatch):
    address = postgres.new_database()
    assert await doctor(DATABASE_URL=address) == (0, "")
    assert "The connection is not encrypted" in doctor.output
    monkeypatch.setenv("PGSSLMODE", "")  # So that it is restored afterwards.
    Path(".env").write_text("PGSSLMODE=require")
    status, complaint = await doctor()
    assert status == 1 and "SSL was required" in complaint
