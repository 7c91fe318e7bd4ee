import asyncio
import json
import logging
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from unittest.mock import AsyncMock

import aiohttp
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from prometheus_client.parser import text_string_to_metric_families

from bot import __version__
from bot.config import Settings
from bot.core.metrics import Metrics
from bot.db import diagnosis
from bot.runtime import prometheus, summary
from bot.runtime.runner import Runner
from tests.support.databases import overwrite
from tests.support.postgres import free_port
from tests.support.process import TOKEN, eventually

ROOT = Path(__file__).parents[2]


@asynccontextmanager
async def running(service, monkeypatch, **settings):
    monkeypatch.setattr("bot.runtime.runner.until_signalled", lambda work: work)
    runner = Runner(Settings(TOKEN, **settings), service, diagnosis.read_every_table)
    task = asyncio.create_task(runner.run())
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def test_a_start_warns_of_the_portal_and_spends_no_login_that_it_lacks(
    portal, sqlite_service, monkeypatch, caplog
):
    portal.application["bot_require_code_grant"], portal.logins = True, 0
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{free_port()}/api")
    async with running(sqlite_service, monkeypatch, proxy=f"http://{portal.address}"):
        await eventually(lambda: "Trying again" in caplog.text)
    assert "Requires OAuth2 Code Grant" in caplog.text and "0 of today's 1,000" in caplog.text
    assert "/ws" not in [request.path.rstrip("/") for request in portal.requests]


@pytest.mark.parametrize("opens", [True, False])
@pytest.mark.parametrize("loop_turns_left", range(4))
async def test_a_stop_just_before_the_gateway_opens_or_fails_is_obeyed(
    portal, sqlite_service, monkeypatch, opens, loop_turns_left
):
    async def open_gateway(*_, **__):
        task.cancel()
        for _ in range(loop_turns_left):
            await asyncio.sleep(0)
        if not opens:
            raise ConnectionRefusedError
        return AsyncMock(shard_id=0, poll_event=asyncio.Event().wait)

    monkeypatch.setattr(DiscordWebSocket, "from_client", open_gateway)
    async with running(sqlite_service, monkeypatch) as task:
        await eventually(task.done)
        assert task.cancelled()


async def test_the_health_check_notices_a_ruined_file_and_says_so_once(
    portal, sqlite_service, monkeypatch, caplog
):
    port, metrics_port = free_port(), free_port()
    async with running(sqlite_service, monkeypatch, port=port, metrics_port=metrics_port):
        await eventually(lambda: portal.requests)
        assert (await get(metrics_port, "/metrics"))[0] == 200
        assert (await get(port, "/metrics"))[0] == 404
        assert (await get(port, "/"))[0] == (await get(port, "/healthz"))[0] == 200
        overwrite(sqlite_service.file)
        assert (await get(port, "/"))[0] == (await get(port, "/healthz"))[0] == 503
    assert caplog.text.count("Cannot read the database (database disk image is malformed)") == 1


async def test_livez_answers_without_the_database(portal, sqlite_service, monkeypatch):
    port, probes = free_port(), []
    monkeypatch.setattr(diagnosis, "read_every_table", probes.append)
    async with running(sqlite_service, monkeypatch, port=port):
        await eventually(lambda: portal.requests)
        status, text = await get(port, "/livez")
        assert (status, list(json.loads(text)), probes) == (200, ["gateway"], [])
        await get(port, "/healthz")
        assert len(probes) == 1


async def test_the_health_check_passes_on_either_database(service):
    await service.run(diagnosis.read_every_table)


async def test_the_metrics_are_the_figures():
    metrics, port = Metrics(queues={"coach": lambda: 3}), free_port()
    async with prometheus.serving(port, metrics):
        for seconds in -1, 0.1, 0.11, 60:
            metrics.note_answer("shown", seconds)
        metrics.games["duel"] += 2
        metrics.errors["database"] += 1
        _, text = await get(port, "/metrics")
    found = {
        (sample.name.removeprefix("blackjack_"), *sample.labels.values()): round(sample.value, 2)
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    expected = {
        ("info", __version__): 1,
        ("answers_total", "shown"): 4,
        ("games_total", "duel"): 2,
        ("errors_total", "database"): 1,
        ("queue_length", "coach"): 3,
        ("answer_seconds_bucket", "0.1"): 2,
        ("answer_seconds_bucket", "10.0"): 3,
        ("answer_seconds_bucket", "+Inf"): 4,
        ("answer_seconds_sum",): 60.21,
    }
    assert expected.items() <= found.items()


async def test_each_days_line_counts_only_that_day(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setattr(summary, "_DAY", 0.001)
    metrics = Metrics()
    async with summary.daily(metrics):
        metrics.games.update(duel=1, daily=1200)
        metrics.note_answer("shown", 0)
        await eventually(lambda: caplog.messages)
        metrics.games["duel"] += 2
        metrics.note_answer("shown", 0)
    assert caplog.messages[0].endswith("1,201 (daily 1,200, duel 1), answers 1, errors 0.")
    assert caplog.messages[-1].endswith("games finished 2 (duel 2), answers 1, errors 0.")


def test_routine_lines_go_to_standard_output_and_trouble_to_standard_error():
    program = (
        "import logging; from bot.runtime import logs; logs.start(logging.INFO); "
        "log = logging.getLogger('bot'); log.info('routine'); log.warning('trouble')"
    )
    result = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert result.stdout.split()[2:] == [b"INFO", b"routine"]
    assert result.stderr.split()[2:] == [b"WARNING", b"trouble"]


def test_the_main_file_runs_from_anywhere_without_being_installed(tmp_path):
    command = [sys.executable, "-S", "-E", ROOT / "bot/__main__.py", "--version"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout == f"blackjack {__version__}\n", result.stderr
