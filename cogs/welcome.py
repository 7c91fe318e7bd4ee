"""The one message that the bot posts when it is added to a server."""

import discord

from bot.chat import clock
from bot.chat.cog import Feature, Kit
from bot.chat.failures import Failure
from bot.client import Bot
from bot.core.games import Kind, Post
from bot.core.owed import Debt, NotDone
from bot.core.store import owed, posts
from bot.features.admin.screens.welcome import welcome
from bot.language import language_for

_STILL_NEW = 3600  # Seconds after joining. A later welcome would make no sense.


class WelcomeCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.owed.register(Kind.WELCOME, self.post)

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with self.guard("Noting a welcome"):
            await self.service.run_behind(owed.add, Kind.WELCOME, guild.id, guild.id, clock.now())

    async def post(self, debt: Debt) -> None:
        server = self.presence.server(debt.place_id)
        if server is None or not _is_new(server) or (channel := _where_to_post(server)) is None:
            return
        screen = welcome(language_for(server.preferred_locale.value))
        try:
            posted = await self.poster.post(
                Post(server.id, "welcome", server.id, channel.id), screen
            )
        except Failure as failure:
            raise NotDone from failure
        await self.service.run_behind(posts.save, posted.post)  # It stays, so there is no second.


def _is_new(server: discord.Guild) -> bool:
    """The library can take a server that was slow to arrive at a start for a new one."""
    joined_at = server.me.joined_at if server.me else None
    return joined_at is not None and clock.now() - joined_at.timestamp() < _STILL_NEW


def _where_to_post(server: discord.Guild) -> discord.TextChannel | None:
    for channel in filter(None, [server.system_channel, *server.text_channels]):
        may = channel.permissions_for(server.me)
        if may.view_channel and may.send_messages:
            return channel
    return None


async def setup(bot: Bot) -> None:
    await bot.add_cog(WelcomeCog(bot.kit))
