"""Taking from the gateway only what the bot uses.

discord.py would build objects for each press's forty components, and keep every server's
channels and roles. This replaces entries in its table of event parsers, which is internal.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot.transport.components import Json

_UNUSED_EVENTS = ("CHANNEL_", "THREAD_", "GUILD_ROLE_", "STAGE_INSTANCE_")
_SERVER_FIELDS = ("id", "name", "unavailable")


def listen(client: discord.Client, on_interaction: Callable[[Json], None]) -> None:
    parsers = client._connection.parsers
    parsers["INTERACTION_CREATE"] = on_interaction
    for event in "GUILD_CREATE", "GUILD_UPDATE":
        parsers[event] = partial(_parse_bare_server, parsers[event])
    for event in parsers:
        if event.startswith(_UNUSED_EVENTS):
            parsers[event] = _ignore


def _parse_bare_server(parse: Callable[[Any], None], server: Json) -> None:
    parse({name: server[name] for name in _SERVER_FIELDS if name in server})


def _ignore(_: Json) -> None:
    pass
