"""One bot process with a stand-in of its own, and players to press its buttons."""

import asyncio
import itertools
import random
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.support.process import BotProcess
from tests.support.standin import StandIn

_users = itertools.count(1_000_000)


class Player:
    """Plays slots in a random order, with two discards: 18 presses a game."""

    def __init__(self, standin):
        self._standin, self._id = standin, next(_users)
        order = random.Random(self._id).sample(range(1, 17), 16)
        self._slots = [*order[:5], 17, *order[5:10], 18, *order[10:]]

    async def sit(self):
        self.board = await self._standin.command(self._id, "solitaire")
        return self

    async def press(self, label=None):
        label = label or f"{self._slots.pop(0):02}"
        return await self._standin.press(self._id, self.board.message, self.board.buttons[label])

    async def play(self, presses):
        return [await self.press() for _ in range(presses)]


class Rig:
    def __init__(self, standin, bot):
        self.standin, self._process = standin, psutil.Process(bot.process.pid)

    async def players(self, count):
        self.standin.forget()
        return await asyncio.gather(*(Player(self.standin).sit() for _ in range(count)))

    def cpu_ms(self):
        return 1000 * sum(self._process.cpu_times()[:2])

    def peak_mb(self):
        status = Path(f"/proc/{self._process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024 / 1e6

    async def cost(self, players, label=None, presses=1):
        """CPU ms, waiting ms and requests for each press, made one at a time."""
        cpu, requests = self.cpu_ms(), self.standin.requests
        made = [await player.press(label) for _ in range(presses) for player in players]
        totals = (
            self.cpu_ms() - cpu,
            1000 * sum(press.seconds for press in made),
            self.standin.requests - requests,
        )
        return [total / len(made) for total in totals]


@asynccontextmanager
async def running(quiet=True, **options):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as standin, BotProcess(standin, folder, **options) as bot:
            await bot.ready()
            yield Rig(standin, bot)
            assert "ERROR" not in bot.log and not (quiet and "WARNING" in bot.log), bot.log
