import asyncio
import signal
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from bot import __version__
from tests.support.postgres import free_port
from tests.support.process import eventually


async def health(port, path="healthz"):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.json()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_healthy_start_warns_of_nothing_and_a_signal_exits_zero(launch, tmp_path, number):
    bot = await (await (await launch()).ready()).logs("Synced")
    bot.process.send_signal(number)
    assert await bot.ended() == 0
    assert "permissions=274877942784" in bot.log and "Synced" in bot.log
    assert "WARNING" not in bot.log and (tmp_path / "blackjack.db").exists()
    assert f"Bot {__version__}, with games in {tmp_path / 'blackjack.db'}" in bot.log


async def test_stopping_finishes_the_presses_in_flight(launch, standin, tmp_path):
    bot = await (await launch()).ready()
    board = await standin.command(1, "solitaire")
    held = standin.hang("callback|messages", times=10)
    press = await standin.press(1, board.message, board.buttons["01"], wait=False)
    await held.caught.wait()
    bot.process.terminate()
    await eventually(lambda: standin.gateway.sessions[0].socket.closed)
    held.release()
    assert await bot.ended() == 0
    assert press.shown.is_set() and "01" not in press.buttons


async def test_a_missing_token_is_named(launch):
    bot = await launch(STAND_IN_TOKEN="")
    assert await bot.ended() == 1
    assert bot.log.startswith("DISCORD_TOKEN is not set") and bot.log.count("\n") == 1


@pytest.mark.parametrize("where", ["login", "gateway"])
async def test_a_refused_token_is_named(launch, standin, where):
    if where == "login":
        standin.fail("users/@me", 401)
    else:
        standin.gateway.refuse_with = 4004
    bot = await launch()
    assert await bot.ended() == 1
    assert "Discord refused DISCORD_TOKEN" in bot.log and "Reset Token" in bot.log


async def test_failed_logins_back_off_while_healthz_answers(launch, standin):
    port = free_port()
    standin.fail("users/@me", 429, html=True)
    standin.fail("^/gateway", 503, html=True)
    bot = await (await launch(PORT=str(port))).logs("HTTP 429")
    assert await health(port) == (200, {"gateway": "connecting", "database": "ok"})
    await bot.ready()
    assert await health(port) == (200, {"gateway": "connected", "database": "ok"})
    assert [line[-4:] for line in bot.log.splitlines() if "WARNING" in line] == ["2 s.", "4 s."]
    assert len(standin.gateway.sessions) == 1


async def test_it_waits_for_a_database_that_is_down_at_the_start(launch, postgres):
    port, url = free_port(), postgres.new_database()
    postgres.stop()
    try:
        bot = await (await launch(PORT=str(port), DATABASE_URL=url)).logs("Check DATABASE_URL")
        assert await health(port) == (503, {"gateway": "connecting", "database": "unavailable"})
        assert await health(port, "livez") == (200, {"gateway": "connecting"})
    finally:
        await asyncio.to_thread(postgres.start)
    await bot.ready()


async def test_a_failed_sync_is_logged_and_the_bot_runs_on(launch, standin):
    standin.fail("commands", 400, code=50035, method="PUT")
    bot = await (await launch()).ready()
    await bot.logs("Could not sync")
    assert "01" in (await standin.command(1, "solitaire")).buttons


async def test_a_newer_database_stops_the_start(launch, tmp_path):
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as database:
        database.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
        database.execute("CREATE TABLE solitaires (id)")
    bot = await launch()
    assert await bot.ended() == 1 and "newer release" in bot.log
