"""The hours in a month for which a small server keeps a sleeping database awake.

The real bot runs in this process, on a clock that is moved a second at a time. Games are spread
evenly, so that no two share a waking.
"""

from datetime import UTC, datetime
from itertools import cycle, pairwise
from types import SimpleNamespace

import pytest

from benchmarks.host.chat import Chat
from benchmarks.host.players import GAME, buttons, new_user, slot_order
from benchmarks.host.rig import read
from bot.chat import clock
from bot.core.owed import HOUR
from bot.db.database import Database
from bot.features.daily import presses as daily_presses
from bot.features.duel import presses
from bot.features.party import presses as party_presses
from tests.support.payloads import GUILD_ID, OWNER_ID, Channel, User, channel_id_of
from tests.support.stage import staged
from tests.support.standin import StandIn

_DAY, _DAYS, _HOURS_A_MONTH = 24 * HOUR, 30, 730
_SLEEPS_AFTER = 5 * 60
_THINKING = 8  # Seconds before each command or press.
_FIRST_GAME, _BETWEEN_GAMES = 7 * HOUR + 10 * 60, 47 * 60
_NIGHT, _NIGHT_DAY, _NIGHT_PLAYERS, _NIGHT_DEALS = 23 * HOUR + 15 * 60, 4, 6, 3


async def hours_awake(new_database):
    address, moments = new_database(), []
    with pytest.MonkeyPatch.context() as patch:
        age_of, transaction = clock.age_of, Database.transaction
        async with StandIn(strict=False) as standin, staged(standin, address, patch) as stage:

            def noted(*args, **options):
                moments.append(stage.now)
                return transaction(*args, **options)

            # Discord's ids are made by the moved clock too, so that tokens expire.
            patch.setattr("tests.support.payloads.time", SimpleNamespace(time=lambda: stage.now))
            patch.setattr(clock, "age_of", age_of)
            patch.setattr(clock.log, "disabled", True)  # Or it warns of the host's clock.
            server = _Server(stage)
            began = await server.set_up()
            patch.setattr(Database, "transaction", noted)
            for day in range(_DAYS):
                await server.live_a_day(began + day * _DAY)
            await server.wait_until(began + _DAYS * _DAY)
            patch.setattr(Database, "transaction", transaction)
            posts = sum(bool(buttons(m, daily_presses.RemindMe)) for m in standin.messages.values())
            errors = stage.bot.metrics.errors.total()
    gaps = [later - earlier for earlier, later in pairwise([*moments, stage.now])]
    share = sum(min(gap, _SLEEPS_AFTER) for gap in gaps) / (_DAYS * _DAY)
    wakings = sum(gap > _SLEEPS_AFTER for gap in gaps)
    print(f"Awake for {share * _HOURS_A_MONTH:.0f} of a month's {_HOURS_A_MONTH} hours")
    print(f"Each day: {wakings / _DAYS:.0f} wakings and {len(moments) / _DAYS:.0f} transactions")
    [boards] = read(address, "SELECT count(*) FROM solitaires WHERE status = 'finished'")
    [duels] = read(address, "SELECT count(*) FROM duels WHERE status = 'over'")
    print(f"Played in {_DAYS} days: {boards} boards and {duels} duels")
    print(f"Recaps: {posts}. Errors: {errors}")


class _Server:
    def __init__(self, stage):
        self._stage, self._chat = stage, Chat(stage.standin, watch=self._act)
        self._members = [new_user() for _ in range(10)]
        self._next_member = cycle(self._members).__next__

    async def set_up(self):
        """Returns the midnight at which the month begins."""
        admin, channel = OWNER_ID, Channel(channel_id_of(GUILD_ID))
        role = self._stage.standin.add_role()
        await self._chat.command(admin, "settings", recap_channel=channel, champion_role=role)
        await self._chat.command(admin, "game-night", day=_NIGHT_DAY, time="23:15")
        midnight = (self._stage.now // _DAY + 1) * _DAY
        await self.wait_until(midnight)
        return midnight

    async def live_a_day(self, midnight):
        """Ten dailies, five free games and five duels, and once a week a game night."""
        dailies = iter(self._members)
        for number, game in enumerate(["daily", "solitaire", "daily", "duel"] * 5):
            await self.wait_until(midnight + _FIRST_GAME + number * _BETWEEN_GAMES)
            if game == "duel":
                await self._duel(self._next_member(), self._next_member())
            else:
                member = next(dailies) if game == "daily" else self._next_member()
                await self._chat.command(member, game)
                await self._chat.game(member, game)
        if datetime.fromtimestamp(midnight, UTC).weekday() == _NIGHT_DAY:
            await self._night(midnight + _NIGHT)

    async def _duel(self, one, two):
        await self._chat.command(one, "duel", opponent=User(two))
        await self._chat.press(two, presses.Accept)
        await self._chat.play_out_duel(one, two)

    async def _night(self, start):
        players = self._members[:_NIGHT_PLAYERS]
        await self.wait_until(start - 5 * 60)
        for member in players:
            await self._chat.press(member, party_presses.Join)
        for _ in range(_NIGHT_DEALS):
            while not self._chat.find(players[0], party_presses.PlaceInParty):
                assert self._stage.now < start + HOUR, "The game night has stalled."
                await self.wait_until(self._stage.now + 1)
            for move in range(GAME):
                await self.wait_until(self._stage.now + _THINKING)
                for member in players:
                    board = self._chat.find(member, party_presses.PlaceInParty)
                    await self._stage.press(member, board, slot_order(member)[move])

    async def _act(self, _, send):
        await self.wait_until(self._stage.now + _THINKING)
        await (await send()).shown.wait()
        await self._stage.bot.tasks.finish()

    async def wait_until(self, moment):
        stage = self._stage
        while stage.now < moment:
            stage.now += 1
            stage.bot.tick()
            await stage.bot.tasks.finish()
