"""One bot process with a stand-in of its own, and what can be read from outside it."""

import asyncio
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psutil
import sqlalchemy as sa

from bot.db.database import Database
from tests.support.payloads import GUILD_ID
from tests.support.process import BotProcess
from tests.support.standin import StandIn

BARE_BOT = (sys.executable, str(Path(__file__).with_name("bare_bot.py")))
WINDOW = 3  # Seconds that Discord allows for a first answer.


class Rig:
    def __init__(self, standin, bot):
        self.standin, self.bot = standin, bot
        self.process = psutil.Process(bot.process.pid)

    def cpu_ms(self):
        return 1000 * sum(self.process.cpu_times()[:2])

    def peak_mb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024 / 1e6


def server_ids(count):
    return [GUILD_ID + (number << 22) for number in range(count)]


@asynccontextmanager
async def starting(*, servers=1, channels=1, roles=1, expects_trouble=False, **options):
    """A process that has just been launched. Whatever it complains of is printed at the end."""
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(strict=False) as standin:
            standin.gateway.guild_ids = server_ids(servers)
            standin.gateway.channels_each, standin.gateway.roles_each = channels, roles
            async with BotProcess(standin, folder, **options) as bot:
                try:
                    yield Rig(standin, bot)
                finally:
                    _print_complaints(bot.log, expects_trouble)


@asynccontextmanager
async def running(**options):
    async with starting(**options) as rig:
        await rig.bot.ready()
        yield rig


def _print_complaints(log, expects_trouble):
    levels = ["ERROR"] if expects_trouble else ["ERROR", "WARNING"]
    lines = [line for line in log.splitlines() if any(level in line for level in levels)]
    if lines:
        print(f"Complaints in the log: {len(lines)}, first: {lines[0]}")
    if "Traceback" in log:
        print(log[log.index("Traceback") :][:4000])


async def until(condition, pause=0.05, limit=300):
    """Wait for something to become true, and return the seconds that it took."""
    began = time.monotonic()
    async with asyncio.timeout(limit):
        while not condition():
            await asyncio.sleep(pause)
    return time.monotonic() - began


async def until_still(count, seconds):
    """Wait until `count()` has stood still for that long."""
    last = None
    while last != (last := count()):
        await asyncio.sleep(seconds)


def read(address, query):
    """The first column of a query's result, read behind the bot's back."""
    with closing(Database(address)) as database, database.transaction(snapshot=True) as tx:
        return list(tx.scalars(sa.text(query)))


def change(address, *statements):
    """Write behind the bot's back."""
    with closing(Database(address)) as database, database.transaction() as tx:
        for statement in statements:
            tx.execute(sa.text(statement))
