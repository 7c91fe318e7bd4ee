"""A database of a million games: its seasons and tables, and its migrations."""

import time
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from statistics import median

from benchmarks.host import history
from benchmarks.host.players import GAME, new_user, seated
from benchmarks.host.rig import read, running, starting, until
from bot.core.calendar import DAY, month_of
from bot.core.service import Service
from bot.features.admin import presses as admin_presses
from bot.features.daily import seasons
from bot.features.records.model import Period
from bot.features.records.presses import SeasonPage
from bot.loading import parts_without_a_bot
from tests.support.payloads import User

_GAMES = 1_000_000
_RUNS = 4  # More would take the asker past a member's limit.


async def tables(new_database):
    address = new_database()
    history.fill(address, _GAMES)
    await _close_seasons(address)
    async with running(DATABASE_URL=address) as rig:
        standin = rig.standin
        ask = partial(standin.command, history.REGULAR)
        for period in Period:
            name = f"/leaderboard {period.name.lower()}"
            await _time(name, partial(ask, "leaderboard", table=int(period)))
        table = (await ask("leaderboard")).message
        month = month_of(datetime.now(UTC).date()) - DAY
        button = SeasonPage(history.REGULAR, month.year, month.month, 0).id
        await _time("A closed season", partial(standin.press, history.REGULAR, table, button))
        await _time("A newcomer's /daily", lambda: standin.command(new_user(), "daily"))
        for name in "stats", "history", "daily", "puzzle":
            await _time(f"/{name}", partial(ask, name))
        against = partial(ask, "solitaire", against=User(history.RIVAL))
        await _time("A face-off between old rivals", against, runs=1)
        [player] = await seated(standin, 1)
        await _time("A move", player.press, runs=GAME - 1)
        question = (await ask("forget-me")).message
        button = admin_presses.Forget(history.REGULAR).id
        confirm = partial(standin.press, history.REGULAR, question, button)
        await _time("/forget-me, for a member of all ten servers", confirm, runs=1)


async def _close_seasons(address):
    """As the upkeep does after an upgrade. Players can be answered between two batches."""
    times, is_more = [], True
    with closing(Service(address)) as service:
        service.parts = parts_without_a_bot()
        while is_more:
            began = time.monotonic()
            is_more = await service.run_behind(seasons.close_some, int(time.time()))
            times.append(1000 * (time.monotonic() - began))
    print(f"Closing old seasons: {sum(times):.0f} ms in all, slowest batch {max(times):.0f} ms")
    print(f"Finding that none is left: {times[-1]:.0f} ms")


async def _time(name, send, runs=_RUNS):
    answers = [await send() for _ in range(runs)]
    assert not any("Easy there" in answer.text for answer in answers)
    times = [1000 * answer.seconds for answer in answers]
    print(f"{name}: {median(times):.0f} ms, slowest of {runs} {max(times):.0f} ms")


async def migrations(new_database):
    for release, revision in ("1.0", "0001"), ("1.1", "0002"):
        address = new_database()
        history.fill(address, _GAMES, revision)
        await _migrate(address, release)


async def _migrate(address, release):
    began = time.monotonic()
    async with starting(DATABASE_URL=address) as rig:
        await until(lambda: "Ready in" in rig.bot.log or rig.bot.process.returncode is not None)
        assert "Migrated" in rig.bot.log, rig.bot.log
        seconds = time.monotonic() - began
        await _time("The first table", partial(rig.standin.command, new_user(), "leaderboard"), 1)
        print(f"From launch to ready, with {_GAMES:,} games of release {release}: {seconds:.1f} s")
        print(f"Peak memory: {rig.peak_mb():.0f} MB")
    assert read(address, "SELECT count(*) FROM solitaires") == [_GAMES * 9 // 10]
    assert read(address, "SELECT count(*) FROM duels") == [_GAMES // 10]
