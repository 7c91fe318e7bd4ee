"""Where the bot is, and which places this process can hear."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.core.markup import name
from bot.core.members import Member
from bot.core.visit import BOT_DM

# Answering needs no permission. These are for pictures, and for edits and recaps with no press.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


_GATEWAY_DELAY = 3  # Seconds.


class Presence:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self.live_shards: set[int] = set()  # Those that are connected and know their servers.
        self.server_count = 0  # When a shard last connected. Counting anew would list them all.

    @property
    def bot_id(self) -> int:
        assert self._client.user
        return self._client.user.id

    @property
    def bot_name(self) -> str:
        """The bot's name on Discord, as text that formats nothing."""
        assert self._client.user
        return name(Member(self.bot_id, self._client.user.display_name))

    def servers(self) -> Iterator[int]:
        return (guild.id for guild in self._client.guilds)

    def estimate_servers(self) -> int:
        """How many servers the bot is in, counting those on shards that other processes run."""
        client = self._client
        return self.server_count * (client.shard_count or 1) // len(client.shard_ids or [0])

    def is_in(self, server_id: int) -> bool:
        return self.server(server_id) is not None

    def server(self, server_id: int) -> discord.Guild | None:
        """The library's cache of a server that the bot is in."""
        return self._client.get_guild(server_id)

    async def wait_for_role(self, server_id: int, role_id: int) -> None:
        """A new role reaches the cache by the gateway, which can be a moment behind the reply."""
        server = self.server(server_id)
        if server and not server.get_role(role_id):
            with suppress(TimeoutError):
                async with asyncio.timeout(_GATEWAY_DELAY):
                    await self._client.wait_for(
                        "guild_role_create", check=lambda r: r.id == role_id
                    )

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)

    def shard_of_chat(self, place_id: int, channel_id: int) -> int:
        return self.shard_of(place_id) if self.is_server(place_id, channel_id) else 0

    def is_server(self, place_id: int, channel_id: int) -> bool:
        """Any other place has its channel's id, or is `BOT_DM`: all DMs with the bot."""
        return self.is_in(place_id) or place_id not in (BOT_DM, channel_id)

    def can_reach(self, place_id: int, channel_id: int) -> bool:
        """Whether the bot may be in that channel. A server on another shard is worth a try."""
        if place_id == BOT_DM or self.is_in(place_id):
            return True
        is_ours = self.shard_of(place_id) in (self._client.shard_ids or ())
        return not is_ours and self.is_server(place_id, channel_id)
