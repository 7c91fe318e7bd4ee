"""The base of every cog, and the decorators of its commands and buttons."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.live.kit import Kit
from bot.transport.press import Press
from bot.transport.router import Handler

F = TypeVar("F")
anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
with_company = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
in_servers = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
installed_by_server = app_commands.allowed_installs(guilds=True, users=False)


def on(*kinds: type[Press]) -> Callable[[F], F]:
    """Make a cog's method the handler of these buttons."""

    def mark(method: F) -> F:
        vars(method)["presses"] = kinds
        return method

    return mark


class Feature(commands.Cog):
    context_menus: Sequence[app_commands.ContextMenu] = ()  # discord.py finds only commands.

    def __init__(self, kit: Kit) -> None:
        self.service, self.show, self.games = kit.service, kit.show, kit.games
        self.schedule, self.tasks, self.figures = kit.schedule, kit.tasks, kit.figures
        self.presence, self.rest = kit.presence, kit.rest

    def handlers(self) -> Iterator[tuple[type[Press], Handler[Any]]]:
        """Each kind of button that this cog handles, with its method."""
        for _, method in inspect.getmembers(self, inspect.ismethod):
            for kind in getattr(method, "presses", ()):
                yield kind, method
