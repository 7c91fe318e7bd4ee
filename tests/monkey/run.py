"""One run of the monkey against real processes. The seed fixes the choices, not their timing."""

import asyncio
import random
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass

import sqlalchemy as sa

from bot.storage.database import Database, Unavailable
from bot.storage.tables.duels import duels
from bot.storage.tables.live import timers
from bot.storage.tables.solitaires import contests
from tests.monkey.audit import Audit
from tests.monkey.members import Member, kind_of
from tests.monkey.truth import Truth
from tests.support.payloads import GUILD_ID, Place
from tests.support.process import BotProcess
from tests.support.standin import StandIn

LATENCY, FAULTS = (0.05, 0.4), 0.05
_FORGETFUL_SERVER = Place.server(GUILD_ID + (1 << 22))
_PLACES = (Place.server(), _FORGETFUL_SERVER, Place.group_dm())
_MOST_SETTLING = 45


@dataclass
class Report:
    audit: Audit
    standin: StandIn
    log: str

    @property
    def faults(self):
        errors = [line for line in self.log.splitlines() if "ERROR" in line or "secret-" in line]
        return self.audit.faults + errors

    @property
    def pressed(self):
        """How often each command and each kind of button was used."""
        sent = (exchange.interaction["data"] for exchange in self.standin.exchanges.values())
        return Counter(data.get("name") or kind_of(data["custom_id"]) for data in sent)


async def run(address, folder, seed, seconds, members=30, processes=1, kills=0):
    rng, bots, last_kill = random.Random(seed), [], None
    async with AsyncExitStack() as stack:
        standin = await stack.enter_async_context(StandIn())
        standin.gateway.guild_ids = [place.guild_id for place in _PLACES if place.has_bot]

        async def launch():
            bot = await stack.enter_async_context(BotProcess(standin, folder, DATABASE_URL=address))
            bots.append(bot)
            return await bot.ready()

        running = [await launch() for _ in range(processes)]
        standin.latency, standin.deadline = LATENCY, 3
        standin.chaos(rng, FAULTS)
        async with asyncio.TaskGroup() as group:
            work = [member.play() for member in _members(standin, seed, members)]
            tasks = [group.create_task(job) for job in [*work, _hurry(address, seed)]]
            for _ in range(kills):  # All in the first part, so that the rest has no such excuse.
                await asyncio.sleep(seconds * 0.6 / kills)
                victim = running.pop(rng.randrange(processes))
                victim.process.kill()
                running.append(await launch())
                last_kill = time.monotonic()
            await asyncio.sleep(seconds * (0.4 if kills else 1))
            for task in tasks:
                task.cancel()
        standin.calm()
        await _settle(standin, address, last_kill)
        for bot in running:  # Stopping finishes what is in flight, which must spoil nothing.
            bot.process.terminate()
        for bot in running:
            assert await bot.ended() == 0, bot.log
        audit = Audit(standin, Truth.read(address), last_kill)
    return Report(audit, standin, "".join(bot.log for bot in bots))


def _members(standin, seed, count):
    ids = range(100, 100 + count)
    for number, place in enumerate(_PLACES):
        company = ids[number :: len(_PLACES)]
        for user_id in company:
            is_forgetful = place == _FORGETFUL_SERVER and user_id in company[:3]
            yield Member(standin, seed, user_id, place, company, is_forgetful=is_forgetful)


async def _hurry(address, seed):
    """Make some game's time run out every few seconds, as if its minutes had passed."""
    rng = random.Random(seed)

    def hurry():
        with suppress(Unavailable), database.transaction() as tx:
            timed = tx.scalars(sa.select(timers.c.game_id).where(timers.c.due_at > 0)).all()
            for game_id in rng.sample(timed, min(len(timed), 1)):
                deadline = int(time.time())
                for table in duels, contests:
                    tx.execute(table.update().filter_by(id=game_id).values(deadline=deadline))
                waiting = timers.update().where(timers.c.due_at > 0).filter_by(game_id=game_id)
                tx.execute(waiting.values(due_at=deadline))

    with closing(Database(address)) as database:
        while True:
            await asyncio.sleep(4)
            await asyncio.to_thread(hurry)


async def _settle(standin, address, last_kill):
    """Wait, with no more presses, until all is true and nothing more is sent."""
    give_up_at = time.monotonic() + _MOST_SETTLING
    while time.monotonic() < give_up_at:
        requests = standin.requests
        await asyncio.sleep(1)
        if standin.requests == requests:
            with suppress(Unavailable):
                truth = await asyncio.to_thread(Truth.read, address)
                if not Audit(standin, truth, last_kill).faults:
                    return
