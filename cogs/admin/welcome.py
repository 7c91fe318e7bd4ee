"""The one message that the bot posts when it is added to a server."""

import discord

from bot.chat import clock
from bot.chat.cog import Feature, Kit
from bot.chat.failures import Failure
from bot.core.games import Post
from bot.core.owed import Debt, NotDone
from bot.core.store import owed, places, posts
from bot.features.admin.model import WELCOME
from bot.features.admin.screens import welcome
from bot.language import language_for

_JUST_JOINED = 3600  # Seconds. Later than this, only a server that has never played gets one.
_STILL_NEW = 7 * 24 * 3600


class WelcomeCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.owed.register(WELCOME, self.post)

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")  # A server that invited the bot while it was off.
    async def note_server(self, guild: discord.Guild) -> None:
        if not _joined_within(guild, _STILL_NEW):
            return
        with self.guard("Noting a welcome"):
            await self.service.run_behind(owed.add, WELCOME, guild.id, guild.id, clock.now())

    async def post(self, debt: Debt) -> None:
        server = self.presence.server(debt.place_id)
        if server is None or not await self._is_new(server):
            return
        if (channel := _where_to_post(server)) is None:
            return
        screen = welcome(
            language_for(server.preferred_locale.value), self.presence.bot_name, self.parts
        )
        try:
            posted = await self.poster.post(
                Post(server.id, "welcome", server.id, channel.id), screen
            )
        except Failure as failure:
            raise NotDone from failure
        await self.service.run_behind(posts.save, posted.post)  # It stays, so there is no second.

    async def _is_new(self, server: discord.Guild) -> bool:
        if _joined_within(server, _JUST_JOINED):
            return True
        was_used = await self.service.run_behind(places.was_used, server.id)
        return _joined_within(server, _STILL_NEW) and not was_used


def _joined_within(server: discord.Guild, seconds: int) -> bool:
    joined_at = server.me.joined_at if server.me else None
    return joined_at is not None and clock.now() - joined_at.timestamp() < seconds


def _where_to_post(server: discord.Guild) -> discord.TextChannel | None:
    """A channel in which everyone can talk, which rules out #rules and a hidden #mod-log."""
    channels = filter(None, [server.system_channel, *server.text_channels])
    usable = [channel for channel in channels if _can_talk(server.me, channel)]
    open_to_all = [channel for channel in usable if _can_talk(server.default_role, channel)]
    # Where members need a role to talk at all, only the admins' own choice is safe.
    for_greetings = [channel for channel in usable if channel == server.system_channel]
    return next(iter(open_to_all or for_greetings), None)


def _can_talk(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
    may = channel.permissions_for(who)
    return may.view_channel and may.send_messages
