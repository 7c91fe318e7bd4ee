"""Taking from the gateway only what the bot uses, in a way that no event can break.

discord.py would build objects for each press's forty components, and keep every server's
channels and roles. This replaces entries in its table of event parsers, which is internal.
"""

import logging
from collections.abc import Callable
from functools import partial

import discord

from bot.transport.components import Json

log = logging.getLogger(__name__)
Parser = Callable[[Json], None]
_SESSION_EVENTS = ("READY", "RESUMED")  # If one is unreadable, a new session is the only cure.
_UNUSED_EVENTS = ("CHANNEL_", "THREAD_", "GUILD_ROLE_", "STAGE_INSTANCE_")
_SERVER_FIELDS = ("id", "name", "unavailable")


def listen(client: discord.Client, on_interaction: Parser) -> None:
    parsers = client._connection.parsers
    parsers["INTERACTION_CREATE"] = on_interaction
    for event in "GUILD_CREATE", "GUILD_UPDATE":
        parsers[event] = partial(_parse_bare_server, parsers[event])
    logged: set[str] = set()
    for event in parsers:
        if event.startswith(_UNUSED_EVENTS):
            parsers[event] = _ignore
        elif event not in _SESSION_EVENTS:
            parsers[event] = partial(_parse_safely, event, parsers[event], logged)


def _parse_safely(event: str, parse: Parser, logged: set[str], data: Json) -> None:
    """An exception here would end the session, and a new one costs a login."""
    try:
        parse(data)
    except Exception as error:
        cause = repr(error) if isinstance(error, KeyError) else type(error).__name__
        if (line := f"Could not read a {event} from Discord ({cause}).") not in logged:
            logged.add(line)
            log.warning("%s More like it will not be logged.", line)


def _parse_bare_server(parse: Parser, server: Json) -> None:
    parse({name: server[name] for name in _SERVER_FIELDS if name in server})


def _ignore(_: Json) -> None:
    pass
