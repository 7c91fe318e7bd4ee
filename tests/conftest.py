import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import closing

import pytest
import simcord
from hypothesis import settings

from bot.core.service import Service
from bot.loading import parts_without_a_bot
from tests.support import postgres as pg
from tests.support.games import DECK
from tests.support.world import World, new_bot

sys.dont_write_bytecode = False  # Every bot that a test starts loads the cogs afresh.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
# A shell's background job ignores SIGINT, and would pass that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Searching the libraries and the tests for garbage would take an eighth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def postgres():
    if not pg.binaries():
        (pytest.fail if os.getenv("CI") else pytest.skip)("PostgreSQL's server is not installed")
    with pg.Postgres(is_durable=False) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def service(address):
    with closing(Service(address)) as service:
        service.parts = parts_without_a_bot()
        await service.migrate()
        yield service


@pytest.fixture
async def sqlite_service(tmp_path):
    with closing(Service(f"{tmp_path}/test.db")) as service:
        service.parts = parts_without_a_bot()
        await service.migrate()
        yield service


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self._records = []

    def emit(self, record):
        self._records.append(record)

    def take(self):
        taken, self._records = self._records, []
        return [record.getMessage() for record in taken]


@pytest.fixture
def complaints():
    """Logged warnings and errors. The test fails on any that it does not take."""
    handler = Complaints()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert handler.take() == []


@pytest.fixture
async def world(sqlite_service, complaints, monkeypatch):
    # However busy the machine is, these journeys take the path on which nothing is late.
    for patience in "bot.features.solitaire.boards.COACH_WAIT", "bot.chat.reply.DEFER_AFTER":
        monkeypatch.setattr(patience, 30)
    monkeypatch.setattr("bot.core.service.PATIENCE", 30)
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold():  # simcord must be entered and left in one task, and a fixture is two.
        # simcord would count a denied command as an error. `complaints` catches the real ones.
        bot = new_bot(sqlite_service)
        async with simcord.run(bot, settle_timeout=60, check_errors=False) as env:
            world = World(env, sqlite_service)
            await env.settle()
            await world.tick()
            for welcome in world.public():
                env.backend.delete_message(welcome.channel_id, welcome.id)
            opened.set_result(world)
            await finished.wait()

    holding = asyncio.create_task(hold())
    await asyncio.wait([opened, holding], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else holding.result()
    finished.set()
    await holding


@pytest.fixture
def known_deck(monkeypatch):
    monkeypatch.setattr("bot.features.solitaire.service.fresh_deck", lambda: DECK)


@pytest.fixture
def draws(monkeypatch):
    """The cards that duels will draw, in order. Add to it."""
    coming = []
    monkeypatch.setattr("bot.features.duel.service.random_draws", lambda: lambda: coming.pop(0))
    return coming
