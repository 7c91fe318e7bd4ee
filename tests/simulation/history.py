"""The real bot and the stand-in, on a clock that jumps to the next thing that is due."""

import asyncio
import heapq
import io
import itertools
import logging
import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.coach.reviews import Assessment
from bot.core.owed import Later
from bot.engine import Deck
from bot.engine.cards import ALL_CARDS
from tests.simulation.admins import Admin
from tests.simulation.members import Members
from tests.simulation.model import DAY, HOUR, PAR, Model, time_of
from tests.simulation.trouble import Trouble
from tests.support import payloads
from tests.support.games import at
from tests.support.payloads import Place
from tests.support.process import eventually
from tests.support.stage import staged
from tests.support.standin import StandIn

LOUNGE, THREAD = 31, 77  # Members play in the lounge, which is never deleted.
# Each is just before a month's end, and most are just before summer time begins or ends.
_STARTS = ("2026-03-20", "2026-10-19", "2026-02-24", "2026-12-22", "2026-09-23")
_HEALING_DAYS = 9


class History:
    """The clock, the agenda, and the record of what has happened."""

    def __init__(self, stage, seed, folder, address):
        self.stage, self.standin, self.rng = stage, stage.standin, random.Random(seed)
        self.folder, self.address = folder, address
        self.events, self.counts = [], Counter()
        self.channels = {number: Place.server(channel_id=number) for number in (LOUNGE, 32, 33)}
        self.channels[THREAD] = Place.server(channel_id=THREAD, channel_type=payloads.THREAD)
        self.standin.channels.places |= self.channels
        self.lounge = self.channels[LOUNGE]
        self.model = Model(self)
        self.members, self.admin, self.trouble = Members(self), Admin(self), Trouble(self)
        self._agenda, self._order, self._seen = [], itertools.count(), 0

    @property
    def now(self):
        return int(self.stage.now)

    def note(self, kind, *details):
        self.counts[kind] += 1
        moment = datetime.fromtimestamp(self.now, UTC)
        self.events.append(" ".join(map(str, [f"{moment:%a %m-%d %H:%M:%S}", kind, *details])))

    def plan(self, moment, action, *arguments):
        heapq.heappush(self._agenda, (max(moment, self.now), next(self._order), action, arguments))

    def change_channel(self, number, **changes):
        self.channels[number] = replace(self.channels[number], **changes)
        self.standin.channels.places[number] = self.channels[number]

    async def command(self, user, name, place=None, **options):
        """The message that answers it."""
        exchange = await self.standin.command(user, name, place or self.lounge, **options)
        await self.settle()
        return exchange.message

    async def press(self, user, message, custom_id):
        """The message that answers it, or None if the pressed one is gone."""
        place = self.channels.get(int(message["channel_id"]))
        if place is None or message["id"] not in self.standin.messages:
            return None
        exchange = await self.standin.press(user, message, custom_id, place, wait=False)
        await self.stage.answered()
        await self.settle()
        return exchange.message

    async def settle(self):
        """Let the bot do all that is due now, and let everyone read what it has posted."""
        if self.trouble.is_killed:
            return
        self.stage.bot.tick()
        tasks = self.stage.bot.tasks
        async with asyncio.timeout(60):
            finishing = tasks.finish_timed() if self.standin.rest_down else tasks.finish()
            await self.trouble.unless_killed_first(finishing)
        if self.stage.service.storage_jobs:  # A listener is at work, in a task of discord.py's.
            await eventually(lambda: not self.stage.service.storage_jobs, every=0.001)
            await self.settle()
        posted = [copies[0] for copies in self.standin.history.values()][self._seen :]
        self._seen += len(posted)
        for first in sorted(posted, key=lambda message: (message["channel_id"], message.text)):
            if not first.is_private and first["id"] in self.standin.messages:
                self.members.read(self.standin.messages[first["id"]], first)

    async def run_until(self, end):
        while self.now < end or (self._agenda and self._agenda[0][0] <= end):
            moment = min(end, self._agenda[0][0] if self._agenda else end)
            if self.now < moment:
                await self._step_towards(moment)
                continue
            _, _, action, arguments = heapq.heappop(self._agenda)
            if action.__self__ is self.trouble or self.trouble.can_be_reached:
                await action(*arguments)

    async def _step_towards(self, moment):
        if not self.trouble.is_killed:
            # While Discord is down, the bot's tries are spaced out, or days would take minutes.
            least = max(1, self.trouble.seconds_down // 4)
            moment = min(moment, max(self.stage.bot.owed.wakes_at, self.now + least))
        if moment - self.now > 180:
            self.standin.channels.nonces.clear()
        self.stage.now = moment
        for exchange in reversed(self.standin.exchanges.values()):
            if exchange.is_expired:
                break
            exchange.is_expired = time_of(exchange.interaction["id"]) < moment - 15 * 60
        await self.settle()

    async def live(self, days):
        await self.admin.set_up()
        for number in range(days + _HEALING_DAYS):
            began = self.now
            if number < days:
                self.members.plan_a_day()
                self.admin.plan_a_day()
                self.trouble.plan_a_day()
            await self.run_until(began + DAY)
            if self.trouble.can_be_reached:
                await self.admin.look()
                await self.model.audit()
        await self.model.audit_the_end()


async def run(seed, days, address, folder):
    """The history, or an `AssertionError` that names the seed and the last events."""
    errors = logging.Handler(logging.ERROR)
    logging.getLogger().addHandler(errors)
    async with StandIn() as standin:
        with pytest.MonkeyPatch.context() as patch:
            _make_repeatable_and_quick(patch, random.Random(seed))
            start = at(_STARTS[seed % len(_STARTS)] + " 07:00")
            async with staged(standin, address, patch, start) as stage:
                patch.setattr(payloads, "now", lambda: stage.now)
                patch.setattr("bot.chat.clock.age_of", lambda _: 0)
                standin.read_for(0)
                history = History(stage, seed, folder, address)
                errors.emit = lambda record: history.model.errors.append(errors.format(record))
                try:
                    await history.live(days)
                except Exception as error:
                    last = "\n".join(history.events[-30:])
                    raise AssertionError(
                        f"Seed {seed}: {error!r}\nThe last events:\n{last}"
                    ) from error
                finally:
                    logging.getLogger().removeHandler(errors)
                    await history.trouble.revive()
    return history


def _make_repeatable_and_quick(patch, rng):
    """Shuffles follow the seed. Pictures, the coach and hourly tidying are cut short."""
    ids, period = itertools.count(), 12 * HOUR

    def blank_files(pictures):
        return [discord.File(io.BytesIO(b"."), f"picture{n}.png") for n in range(len(pictures))]

    def twice_a_day(now):
        return Later(now - now % period + period)

    patch.setattr(Deck, "shuffled", lambda: Deck(rng.sample(ALL_CARDS, len(ALL_CARDS))))
    patch.setattr("bot.core.games.secrets", SimpleNamespace(randbelow=lambda _: next(ids)))
    patch.setattr("bot.chat.components.files", blank_files)
    patch.setattr("bot.coach.reviews.par", lambda deck: PAR)
    patch.setattr("bot.coach.reviews.assess", lambda game: Assessment(0.0, None, ()))
    patch.setattr(Later, "on_the_hour", twice_a_day)
    patch.setattr("bot.chat.live.owed.HOUR", period)
    for name in "note_id", "note_reply":  # The stand-in's replies carry the real date.
        patch.setattr(f"bot.chat.clock.{name}", lambda *_: None)
