"""Work that no command asks for: noting servers, tidying and backups."""

import asyncio
import logging
from datetime import UTC, datetime

import discord

from bot.chat import clock
from bot.chat.cog import Feature, Kit
from bot.core.owed import Debt, Later
from bot.core.parts import ON_TIDY
from bot.db import backups
from bot.features.admin import privacy
from bot.features.admin.model import TIDYING

log = logging.getLogger(__name__)

_SETTLED_AFTER = 600  # Seconds. A backup would hold up the players who waited for a restart.


class UpkeepCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._started_at = clock.now()
        self.owed.register(TIDYING, self.tidy, is_chore=True)

    @Feature.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """The bot may have been added or removed while it was away."""
        self.owed.ask_for(TIDYING, clock.now())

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
        for tidy in self.parts.of(ON_TIDY):
            with self.guard("A feature's tidying"):  # It must not stop the backup.
                while await self.service.run_behind(tidy, clock.now()):
                    pass
        if self.service.file and clock.now() > self._started_at + _SETTLED_AFTER:
            moment = datetime.fromtimestamp(clock.now(), UTC)
            await asyncio.to_thread(backups.nightly, self.service.file, moment)
        return Later.on_the_hour(clock.now())

    async def _take_stock(self) -> None:
        """A server in an outage is still listed, and a shard that is down is not judged."""
        shards = set(self.presence.live_shards)

        def covers(server_id: int) -> bool:
            return self.presence.shard_of(server_id) in shards

        present = list(filter(covers, self.presence.servers()))
        await self.service.run_behind(privacy.note_servers, present, covers, clock.now())
