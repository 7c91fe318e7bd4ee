"""Work that no command asks for: noting removals, deleting what is due, filling in par."""

import discord
from discord.ext import tasks

from bot.client import Bot, Feature
from bot.service import privacy, solitaire
from bot.ui.reply import now


class UpkeepCog(Feature):
    async def cog_load(self) -> None:
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @Feature.listener("on_guild_join")
    @Feature.listener("on_shard_ready")
    async def on_change(self, _: discord.Guild | int) -> None:
        with self.chore("Note servers"):
            await self._note_servers()

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with self.chore("Note a removal"):
            await self.service.run(privacy.note_removal, guild.id, now())

    @tasks.loop(minutes=10)
    async def tidy(self) -> None:
        if not self.bot.live_shards:
            return
        with self.chore("Tidy up"):
            await self._note_servers()
            while await self.service.run(privacy.purge, now()):
                pass
            for game in await self.service.run(solitaire.without_par):
                await self.service.with_par(game)

    async def _note_servers(self) -> None:
        """A server in an outage is still listed, and a shard that is down is not judged."""
        shards = set(self.bot.live_shards)

        def covers(guild_id: int) -> bool:
            return self.bot.shard_of(guild_id) in shards

        present = [guild.id for guild in self.bot.guilds if covers(guild.id)]
        await self.service.run(privacy.note_servers, present, covers, now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(UpkeepCog(bot))
