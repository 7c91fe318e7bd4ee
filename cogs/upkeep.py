"""Work that no command asks for: noting servers, deleting what is due, assessing old games."""

import discord
from discord.ext import tasks

from bot.client import Bot
from bot.service import privacy, timekeeping
from bot.service.assessor import Assessor
from bot.transport.clock import now
from cogs.feature import Feature

_OLD_GAMES_A_MINUTE = 100  # About a sixth of one core, until none is left.


class UpkeepCog(Feature):
    def __init__(self, bot: Bot, assessor: Assessor) -> None:
        super().__init__(bot)
        self.assessor = assessor

    async def cog_load(self) -> None:
        self.tidy.start()
        self.assess_old_games.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()
        self.assess_old_games.cancel()

    @Feature.listener()
    async def on_shard_ready(self, _: int) -> None:
        with self.timed_work("Noting the servers"):
            await self._take_stock()

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with self.timed_work("Noting a new server"):
            await self.service.run_behind(privacy.note_join, guild.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with self.timed_work("Noting a removal"):
            await self.service.run_behind(privacy.note_removal, guild.id, now())

    @tasks.loop(minutes=10)
    async def tidy(self) -> None:
        if not self.bot.live_shards:
            return
        with self.timed_work("Tidying up"):
            await self._take_stock()
            while await self.service.run_behind(privacy.purge, now()):
                self.service.visitors.clear()

    @tasks.loop(seconds=15)
    async def assess_old_games(self) -> None:
        """Only the process with shard 0 does this, so that no game is assessed twice."""
        if 0 in self.bot.live_shards:
            with self.timed_work("Assessing old games"):
                await self.assessor.catch_up(now(), _OLD_GAMES_A_MINUTE // 4)

    async def _take_stock(self) -> None:
        """A server in an outage is still listed, and a shard that is down is not judged."""
        shards = set(self.bot.live_shards)

        def covers(server_id: int) -> bool:
            return self.bot.shard_of(server_id) in shards

        present = [guild.id for guild in self.bot.guilds if covers(guild.id)]
        await self.service.run_behind(privacy.note_servers, present, covers, now())
        await self.service.run_behind(timekeeping.adopt_old_duels)
