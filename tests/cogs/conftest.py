"""Cogs run here on the real service and screens, with no simulator and no socket."""

import shutil
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock, NonCallableMock, create_autospec

import discord
import pytest

from bot.chat.api import Api
from bot.chat.cog import Kit
from bot.chat.live.owed import Owed
from bot.chat.presence import Presence
from bot.chat.reply import Pressed
from bot.chat.tasks import Tasks
from bot.chat.uptime import Uptime
from bot.config.features import ALWAYS_ON, SWITCHES
from bot.core.metrics import Metrics
from bot.core.owed import Shards
from bot.core.service import Service
from bot.features.solitaire.assessor import Assessor
from bot.features.solitaire.boards import Boards
from tests.cogs.fakes import (
    MESSAGE,
    FakeContext,
    FakeDirectory,
    FakeGames,
    FakePoster,
    FakeReply,
    FakeShow,
)
from tests.cogs.server import FakeServer
from tests.support.databases import migrated
from tests.support.games import at, visit
from tests.support.payloads import BOT_ID


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    return migrated(tmp_path_factory.mktemp("cogs") / "empty.db")


@pytest.fixture
def time(monkeypatch):
    """The stopped clock. Add to `time.now` to move it."""
    time = SimpleNamespace(now=at("2026-03-02 12:00"))
    monkeypatch.setattr("bot.chat.clock.now", lambda: time.now)
    return time


@pytest.fixture
async def kit(empty_database, tmp_path, time, complaints, known_deck, monkeypatch):
    """Pass it to a cog's class."""
    monkeypatch.setattr("bot.features.solitaire.boards.COACH_WAIT", 30)
    monkeypatch.setattr("bot.core.service.PATIENCE", 30)
    presence = create_autospec(Presence, instance=True)
    presence.bot_id, presence.bot_name, presence.live_shards = BOT_ID, "Blackjack Bot", {0}
    presence.estimate_servers.return_value = 1
    api = create_autospec(Api, instance=True, spec_set=True)
    tasks, metrics, poster = Tasks(), Metrics(), FakePoster()
    with closing(Service(str(shutil.copy(empty_database, tmp_path)))) as service:
        # Owed work runs only while a test lets time pass, with `server.wait_until`.
        time.shards = Shards(1, frozenset())
        owed = Owed(service.run, lambda: time.shards, tasks, metrics)
        service.on_owed = owed.wake_by
        kit = Kit(
            service=service,
            show=FakeShow(),
            games=FakeGames(service, owed, poster),
            owed=owed,
            poster=poster,
            presence=presence,
            api=api,
            tasks=tasks,
            metrics=metrics,
            router=None,
            tree=None,
            directory=FakeDirectory(),
            uptime=Uptime(api, metrics),
        )
        await add_all_parts(kit)
        yield kit
        await tasks.finish()


async def add_all_parts(kit):
    """Run each feature's `setup`. Only the cogs that a test then makes have timed work."""
    idle = replace(kit, owed=Mock(), games=Mock(wraps=kit.games, register=Mock()))
    bot = SimpleNamespace(kit=idle, boards=Boards(idle, Assessor(kit.service)), add_cog=AsyncMock())
    for name in (*ALWAYS_ON, *(switch.cog for switch in SWITCHES.values())):
        if name != "selftest":
            await import_module(f"cogs.{name}").setup(bot)


@pytest.fixture
def boards(kit):
    return Boards(kit, Assessor(kit.service))


@pytest.fixture
def fake_context(time):
    """Makes a context. `private` is about the pressed message, and the rest is for its `Visit`."""

    def fake_context(user=1, *, private=True, **facts):
        interaction = NonCallableMock(spec_set=discord.Interaction, extras={})
        reply = FakeReply(Pressed(MESSAGE, private))
        return FakeContext(interaction, visit(user, time.now, **facts), reply)

    return fake_context


@pytest.fixture
def server(kit, time, fake_context):
    return FakeServer(kit, time, fake_context)
