"""The gateway: a guard around discord.py's parsers, and a check that it is still there.

Every private name of the library's that the bot uses is in this file:

- `Client._connection` holds the parsers. An exception in one ends the session, a new session
  costs a login, and the library has no hook around them.
- `AutoShardedClient._get_websocket` and the socket's `_keep_alive` send a heartbeat now. A
  connection can go silent without closing, and the library takes over a minute to notice.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat.failures import TROUBLE

log = logging.getLogger(__name__)

Json = dict[str, Any]
Parser = Callable[[Json], None]
Pulse = Callable[[discord.AutoShardedClient, int], Awaitable[bool]]

_PATIENCE = 3.0
# Discord promises an interaction's channel only an id and a type, and the library needs these.
_CHANNEL: Json = {"name": ""} | dict.fromkeys(
    ("position", "bitrate", "user_limit", "owner_id", "parent_id", "message_count", "member_count"),
    0,
)
_THREAD = {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None}


def guard(
    client: discord.AutoShardedClient, on_unreadable: Callable[[discord.Interaction], None]
) -> None:
    """Keep any event that the library cannot read from ending the session."""
    parsers, logged = client._connection.parsers, set[str]()

    def parse_safely(event: str, parse: Parser, data: Json) -> None:
        try:
            parse(data)
        except Exception as error:
            cause = repr(error) if isinstance(error, KeyError) else type(error).__name__
            if (line := f"Could not read a {event} from Discord ({cause}).") not in logged:
                logged.add(line)
                log.warning("%s More like it will not be logged.", line)
            if event == "INTERACTION_CREATE":
                with suppress(Exception):  # With no id or token, there is nothing to answer.
                    on_unreadable(discord.Interaction(data=_bare(data), state=client._connection))

    parsers["INTERACTION_CREATE"] = partial(_with_whole_channels, parsers["INTERACTION_CREATE"])
    for event in parsers.keys() - {"READY", "RESUMED"}:  # For those, a new session is the cure.
        parsers[event] = partial(parse_safely, event, parsers[event])
    parsers["READY"] = partial(_dropping_former_servers, client, parsers["READY"])


def _with_whole_channels(parse: Parser, data: Json) -> None:
    channel = data.get("channel") or {}
    if channel_id := channel.get("id") or data.get("channel_id"):
        kind = discord.ChannelType.text if data.get("guild_id") else discord.ChannelType.private
        data["channel"] = _whole({"type": kind.value} | channel | {"id": channel_id})
    options = (data["data"].get("resolved") or {}).get("channels") or {}
    options |= {key: _whole(option) for key, option in options.items()}
    parse(data)


def _whole(channel: Json) -> Json:
    return _CHANNEL | channel | {"thread_metadata": _THREAD | channel.get("thread_metadata", {})}


def _bare(data: Json) -> Any:
    """Just enough of an interaction to answer it with a private line."""
    needed = {name: data[name] for name in ("id", "application_id", "token")}
    kind = discord.InteractionType.application_command.value
    return needed | {"type": kind, "version": 1, "attachment_size_limit": 0}


def _dropping_former_servers(client: discord.AutoShardedClient, parse: Parser, ready: Json) -> None:
    """The library would keep a server that the bot was removed from between two sessions."""
    listed, shard_id = {int(server["id"]) for server in ready["guilds"]}, ready["shard"][0]
    for server in client.guilds:
        if server.shard_id == shard_id and server.id not in listed:
            client._connection.parsers["GUILD_DELETE"]({"id": server.id})
    parse(ready)


async def heartbeat(client: discord.AutoShardedClient, shard_id: int) -> bool:
    """Whether a heartbeat is answered. Any press that was made before it has then been heard."""
    socket = client._get_websocket(shard_id=shard_id)
    if socket._keep_alive is None:
        return False
    before = socket.latency
    with suppress(discord.ConnectionClosed, *TROUBLE):
        async with asyncio.timeout(_PATIENCE):
            await socket.send_heartbeat(socket._keep_alive.beat())
            while socket.latency == before:  # Each answer measures it anew, and fires no event.
                await asyncio.sleep(0.005)
            return True
    return False
