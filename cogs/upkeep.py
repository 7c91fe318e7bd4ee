"""Work that no command asks for: noting servers, deleting, closing seasons, backups and par."""

import asyncio
import logging
from datetime import UTC, datetime

import discord

from bot.chat import clock
from bot.chat.cog import Feature, Kit
from bot.client import Bot
from bot.core.games import Kind
from bot.core.owed import Debt, Later, NotDone
from bot.db import backups
from bot.features.admin import privacy
from bot.features.contests import service as contests
from bot.features.league.season import service as seasons
from bot.features.learn.assessor import Assessor

log = logging.getLogger(__name__)

_SETTLED_AFTER = 600  # Seconds. A backup would hold up the players who waited for a restart.
_BATCH, _BETWEEN_BATCHES = 25, 15  # Games and seconds: about a sixth of one core.


class UpkeepCog(Feature):
    def __init__(self, kit: Kit, assessor: Assessor) -> None:
        super().__init__(kit)
        self.assessor, self._started_at = assessor, clock.now()
        self.owed.register(Kind.TIDYING, self.tidy, is_chore=True)
        self.owed.register(Kind.ASSESSING, self.assess_old_games, is_chore=True)
        self.owed.register(Kind.PAR, self.add_par)
        assessor.on_put_off = lambda: self.owed.ask_for(
            Kind.ASSESSING, clock.now() + _BETWEEN_BATCHES
        )

    @Feature.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """The bot may have been added or removed while it was away."""
        self.owed.ask_for(Kind.TIDYING, clock.now())

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with self.guard("Noting a new server"):
            await self.service.run_behind(privacy.note_join, guild.id, clock.now())

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with self.guard("Noting a removal"):
            await self.service.run_behind(privacy.note_removal, guild.id, clock.now())

    async def tidy(self, _: Debt) -> Later:
        if self.service.file:
            backups.tidy(self.service.file, clock.now())
        await self._take_stock()
        for server_id in await self.service.run_behind(privacy.drop_expired, clock.now()):
            log.warning("Gave up taking a forgotten member's role back in server %s.", server_id)
        while await self.service.run_behind(privacy.purge, clock.now()):
            self.service.visitors.clear()
        while await self.service.run_behind(seasons.close_some, clock.now()):
            pass
        if self.service.file and clock.now() > self._started_at + _SETTLED_AFTER:
            moment = datetime.fromtimestamp(clock.now(), UTC)
            await asyncio.to_thread(backups.nightly, self.service.file, moment)
        return Later.on_the_hour(clock.now())

    async def assess_old_games(self, _: Debt) -> Later:
        if await self.assessor.catch_up(clock.now(), _BATCH):
            return Later(clock.now() + _BETWEEN_BATCHES)
        return Later.on_the_hour(clock.now())

    async def add_par(self, debt: Debt) -> None:
        """For boards that a contest's end has scored, which no request is about to show."""
        if not await self.assessor.add_par(debt.subject, clock.now()):
            raise NotDone
        await self.service.run_behind(contests.note_par, debt.subject, clock.now())
        self.assessor.on_put_off()  # The other boards' moves are judged in the background.

    async def _take_stock(self) -> None:
        """A server in an outage is still listed, and a shard that is down is not judged."""
        shards = set(self.presence.live_shards)

        def covers(server_id: int) -> bool:
            return self.presence.shard_of(server_id) in shards

        present = list(filter(covers, self.presence.servers()))
        await self.service.run_behind(privacy.note_servers, present, covers, clock.now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(UpkeepCog(bot.kit, bot.assessor))
