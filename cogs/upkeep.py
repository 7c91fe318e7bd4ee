"""Work that no command asks for: noting servers, deleting, closing seasons and assessing games."""

import discord

from bot.client import Bot
from bot.live.cog import Feature
from bot.live.kit import Kit
from bot.service import privacy, seasons
from bot.service.assessor import Assessor
from bot.transport import clock

_BATCH, _BETWEEN_BATCHES = 25, 15  # Games and seconds: about a sixth of one core.


class UpkeepCog(Feature):
    def __init__(self, kit: Kit, assessor: Assessor) -> None:
        super().__init__(kit)
        self.assessor = assessor
        self.schedule.add("Tidying up", self.tidy)
        assessing = self.schedule.add("Assessing old games", self.assess_old_games)
        assessor.on_put_off = lambda: assessing.ring_by(clock.now() + _BETWEEN_BATCHES)

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with self.schedule.guard("Noting a new server"):
            await self.service.run_behind(privacy.note_join, guild.id)
        self.schedule.ring_all()  # A server that takes the bot back may have work that is due.

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with self.schedule.guard("Noting a removal"):
            await self.service.run_behind(privacy.note_removal, guild.id, clock.now())

    async def tidy(self) -> None:
        privacy.drop_old_copies(self.service.file, clock.now())
        await self._take_stock()
        while await self.service.run_behind(privacy.purge, clock.now()):
            self.service.visitors.clear()
        while await self.service.run_behind(seasons.close_some, clock.now()):
            pass

    async def assess_old_games(self) -> int | None:
        """Two processes may both assess a game, which costs only time."""
        if await self.assessor.catch_up(clock.now(), _BATCH):
            return clock.now() + _BETWEEN_BATCHES
        return None

    async def _take_stock(self) -> None:
        """A server in an outage is still listed, and a shard that is down is not judged."""
        shards = set(self.presence.live_shards)

        def covers(server_id: int) -> bool:
            return self.presence.shard_of(server_id) in shards

        present = list(filter(covers, self.presence.servers()))
        await self.service.run_behind(privacy.note_servers, present, covers, clock.now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(UpkeepCog(bot.kit, bot.assessor))
