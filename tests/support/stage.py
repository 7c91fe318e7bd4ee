"""The real bot in the test's own event loop, talking HTTP to the stand-in, on a stopped clock."""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.utils import snowflake_time

from bot.chat.live.clocks import CHECK_SECONDS
from bot.client import Bot
from bot.core.metrics import Metrics
from bot.core.service import Service
from tests.support.players import Players
from tests.support.process import TOKEN, eventually
from tests.support.standin import SERVER

# However busy the machine is, nothing is late unless a test makes it so.
_PATIENT = (
    "bot.chat.reply.DEFER_AFTER",
    "bot.chat.first_answer._LAST_CALL",
    "bot.chat.first_answer.WINDOW",
    "bot.chat.watch.DEADLINE",
    "bot.core.service.PATIENCE",
    "bot.chat.live.clocks._PATIENCE",
    "bot.features.solitaire.boards.COACH_WAIT",
)
LONG = 100


def redirect(monkeypatch, standin):
    """Point discord.py, in this process, at the stand-in."""
    address = f"127.0.0.1:{standin.port}"
    monkeypatch.setattr(Route, "BASE", f"http://{address}/api")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway"))


class Stage(Players):
    """Commands and presses return when the bot has nothing left to do, unless told not to wait."""

    def __init__(self, standin, address):
        self.standin, self._address, self._metrics = standin, address, Metrics()
        self.service = Service(address)
        self.now = time.time()
        self.features_off, self.extensions = (), ()  # For the next start.

    async def command(self, user_id, name, /, place=SERVER, *, wait=True, **options):
        exchange = await self.standin.command(user_id, name, place, wait=False, **options)
        if wait:
            await self.idle()
        return exchange

    async def press(self, user_id, message, label, *, wait=True, age=0, after=None):
        """With `after`, the press is dated that many seconds after its message."""
        custom_id = message.buttons[label]
        if after is not None:
            age = _real_age(int(message["id"])) - after - 0.001
        exchange = await self.standin.press(user_id, message, custom_id, wait=False, age=age)
        if wait:
            await self.idle()
        return exchange

    async def answered(self):
        """Wait until every interaction's first answer is given, or given up."""
        await eventually(lambda: self.bot.metrics.answers.total() == len(self.standin.exchanges))

    async def idle(self):
        await self.answered()
        async with asyncio.timeout(60):
            await self.bot.tasks.finish()

    async def pass_time(self, seconds, *, wait=True):
        """Move the clock on, with the timed work. Without `wait`, writes may still be in flight."""
        for _ in range(0, seconds, CHECK_SECONDS):
            self.now += CHECK_SECONDS
            self.bot.tick()
            await eventually(self._has_checked, every=0.001)
            if wait:
                await self.idle()

    def _has_checked(self):
        """Whether all owed work has ended, but for jobs that are waiting for Discord."""
        return not self.bot.tasks.has_timed_work

    async def restart(self, down_for=0):
        """Stop the bot, and go on with a new one that knows only what is stored."""
        await self.stop()
        self.now += down_for
        await self.start()

    async def start(self):
        self.standin.gateway.heartbeat_delay = 0.003
        wanted = {"features_off": self.features_off, "extensions": self.extensions}
        self.bot = Bot(self.service, metrics=self._metrics, **wanted)
        await self.bot.login(TOKEN)
        self._connection = asyncio.create_task(self.bot.connect())
        await eventually(lambda: self.bot.leader.is_in_charge and self.standin.synced)
        await eventually(self._has_checked, every=0.001)

    async def stop(self):
        await self.bot.stop()
        await self._connection

    def close_database(self):
        """End every connection, as the end of the process would. `start` opens new ones."""
        self.service.close()
        self.service = Service(self._address)

    async def owed(self, kind):
        return [row for row in await self.stored("owed") if row["kind"] == kind]

    def pinged(self):
        """Whom each message has pinged, whether or not it is still there."""
        return [first["pinged"] for first, *_ in self.standin.history.values() if first["pinged"]]

    def message_of(self, answer):
        return answer.message

    def public(self):
        return [message for message in self.standin.messages.values() if not message["owner"]]

    def private(self, user_id):
        return [m for m in self.standin.messages.values() if m["owner"] == user_id]

    def requests(self, path):
        return [entry for entry in self.standin.log if path in entry.path]

    async def duel(self, place=SERVER, first=1, second=2):
        """The table of a duel that has just begun."""
        table = (await self.command(first, "duel", place)).message
        await self.press(second, table, "Accept")
        return table

    async def party(self, user_ids, place=SERVER, deals=1, minutes=2):
        """The message of a party that has just started."""
        host, *guests = user_ids
        message = (await self.command(host, "party", place, deals=deals, minutes=minutes)).message
        for guest in guests:
            await self.press(guest, message, "Join")
        await self.press(host, message, "Start")
        return message


@asynccontextmanager
async def staged(standin, address, monkeypatch, now=None):
    redirect(monkeypatch, standin)
    for name in _PATIENT:
        monkeypatch.setattr(name, LONG)
    monkeypatch.setattr("bot.chat.failures._FIRST_PAUSE", 0.01)
    monkeypatch.setattr("bot.chat.failures._LONGEST_PAUSE", 0.05)
    monkeypatch.setattr("bot.chat.watch._BOT_REQUESTS_A_SECOND", 10_000)
    monkeypatch.setattr("bot.client._DRAIN_SECONDS", 1)
    monkeypatch.setattr(Bot, "_keep_time", AsyncMock())  # `pass_time` does its work.
    monkeypatch.setattr(Bot, "before_identify_hook", AsyncMock())
    stage = Stage(standin, address)
    stage.now = now or stage.now
    monkeypatch.setattr("bot.chat.clock.exact", lambda: stage.now)
    monkeypatch.setattr("bot.chat.clock.age_of", _real_age)
    await stage.service.migrate()
    await stage.start()
    try:
        yield stage
    finally:
        await stage.stop()
        stage.service.close()


def _real_age(snowflake):
    return time.time() - snowflake_time(snowflake).timestamp()
