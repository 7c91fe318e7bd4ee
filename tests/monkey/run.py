"""One run of the monkey against real processes. The seed fixes the choices, not their timing."""

import asyncio
import random
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass

import pytest
import sqlalchemy as sa

from bot.db.database import Database, Unavailable
from bot.db.tables.cups import cups
from bot.db.tables.duels import duels
from bot.db.tables.solitaires import contests, solitaires
from tests.monkey.audit import Audit
from tests.monkey.excuses import Moments
from tests.monkey.members import Member, kind_of
from tests.monkey.truth import Truth, registered_kinds
from tests.support.payloads import CHANNEL_ID, GUILD_ID, Channel, Place
from tests.support.process import BotProcess
from tests.support.redirect import hurry
from tests.support.standin import StandIn

LATENCY, FAULTS = (0.05, 0.4), 0.05
_FORGETFUL_SERVER = Place.server(GUILD_ID + (1 << 22))
_PLACES = (Place.server(), _FORGETFUL_SERVER, Place.group_dm())
_MOST_SETTLING = 120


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
    """Deadlines and tokens' lives are so short that many pass."""
    rng, bots, moments, kinds = random.Random(seed), [], Moments(), await registered_kinds()
    settings = {"DATABASE_URL": address, "STAND_IN_HURRY": "1"}
    async with AsyncExitStack() as stack:
        standin = await stack.enter_async_context(StandIn())
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        hurry.apply(patch.setattr)
        patch.setattr("tests.support.tokens.TOKEN_SECONDS", hurry.TOKEN_LIFE + 5)
        standin.gateway.guild_ids = [place.guild_id for place in _PLACES if place.has_bot]

        async def launch():
            bot = await stack.enter_async_context(BotProcess(standin, folder, **settings))
            bots.append(bot)
            return await bot.ready()

        running = [await launch() for _ in range(processes)]
        watching = asyncio.create_task(_watch(address, moments))
        stack.callback(watching.cancel)
        await _set_up_a_server(standin)
        standin.latency, standin.deadline = LATENCY, 3
        standin.chaos(rng, FAULTS)
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(member.play()) for member in _members(standin, seed, members)
            ]
            for _ in range(kills):
                await asyncio.sleep(seconds / (kills + 1))
                victim = running.pop(rng.randrange(processes))
                if rng.random() < 0.5:  # A deploy, in which the old and the new overlap.
                    running.append(await launch())
                    await asyncio.sleep(2)
                    victim.process.terminate()
                else:
                    victim.process.kill()
                    moments.kills.append(time.monotonic())
                    running.append(await launch())
                    if processes == 1:
                        moments.outages.append((moments.kills[-1], time.monotonic()))
            await asyncio.sleep(seconds / (kills + 1))
            for task in tasks:
                task.cancel()
        standin.calm()
        await _settle(standin, address, kinds, moments, until_all_end=kills > 0)
        for bot in running:  # Stopping finishes what is in flight, which must spoil nothing.
            bot.process.terminate()
        for bot in running:
            assert await bot.ended() == 0, bot.log
        _note_changes(address, moments)  # An offer may have lapsed in the last second.
        audit = Audit(standin, Truth.read(address, kinds), moments)
    return Report(audit, standin, "".join(bot.log for bot in bots))


async def _set_up_a_server(standin):
    await standin.command(1, "settings", recap_channel=Channel(CHANNEL_ID), first_to=2)


def _members(standin, seed, count):
    ids = range(100, 100 + count)
    for number, place in enumerate(_PLACES):
        company = ids[number :: len(_PLACES)]
        for user_id in company:
            is_forgetful = place == _FORGETFUL_SERVER and user_id in company[:3]
            yield Member(standin, seed, user_id, place, company, is_forgetful=is_forgetful)


async def _watch(address, moments):
    while True:
        await asyncio.to_thread(_note_changes, address, moments)
        await asyncio.sleep(1)


def _note_changes(address, moments):
    """Note when each shared game last changed, and when each board timed out."""
    with (
        closing(Database(address)) as database,
        suppress(Unavailable),
        database.transaction(snapshot=True) as tx,
    ):
        for board_id in tx.scalars(sa.select(solitaires.c.id).filter_by(status="timed out")):
            moments.timeouts.setdefault(board_id, time.time())
        games = (sa.select(table.c.id, table.c.revision) for table in (duels, contests, cups))
        for game_id, revision in tx.execute(sa.union_all(*games)):
            if moments.revisions.get(game_id) != revision:
                moments.revisions[game_id], moments.changes[game_id] = revision, time.monotonic()


async def _settle(standin, address, kinds, moments, *, until_all_end):
    """Wait, with no more presses, until all is true and nothing more is sent."""
    give_up_at = time.monotonic() + _MOST_SETTLING
    while time.monotonic() < give_up_at:
        requests = standin.requests
        await asyncio.sleep(1)
        if standin.requests == requests:
            with suppress(Unavailable):
                truth = await asyncio.to_thread(Truth.read, address, kinds)
                is_running = any(game.ref.running_since for game in truth.games.values())
                if not (until_all_end and is_running) and not Audit(standin, truth, moments).faults:
                    return
