"""The base of every cog, what it is built from, and the decorators of its commands."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import CommandTree
from discord.ext import commands

from bot.chat import clock, errors
from bot.chat.api import Api
from bot.chat.directory import Directory
from bot.chat.live.games import Games
from bot.chat.live.owed import Job, Owed
from bot.chat.live.poster import Poster
from bot.chat.options import SlashCommand
from bot.chat.presence import Presence
from bot.chat.router import Handler, Router
from bot.chat.show import Show
from bot.chat.tasks import Tasks
from bot.chat.uptime import Uptime
from bot.core.metrics import Metrics
from bot.core.owed import Debt, Later
from bot.core.parts import Parts
from bot.core.press import Press
from bot.core.service import Service
from bot.language import translatable


@dataclass(frozen=True)
class Kit:
    service: Service
    show: Show
    games: Games
    owed: Owed
    poster: Poster
    presence: Presence
    api: Api
    tasks: Tasks
    metrics: Metrics
    router: Router
    tree: CommandTree[Any]
    directory: Directory
    uptime: Uptime

    @property
    def parts(self) -> Parts:
        return self.service.parts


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
    """A cog whose commands and buttons get a `Context`, a deferral if slow, and a limit."""

    def __init__(self, kit: Kit) -> None:
        self.service, self.show, self.games = kit.service, kit.show, kit.games
        self.owed, self.tasks, self.metrics = kit.owed, kit.tasks, kit.metrics
        self.presence, self.api, self.poster = kit.presence, kit.api, kit.poster
        self.directory, self._router, self._tree = kit.directory, kit.router, kit.tree
        self.parts = kit.parts
        self._built: list[SlashCommand | app_commands.ContextMenu] = []

    def built_commands(self) -> Sequence[SlashCommand | app_commands.ContextMenu]:
        """Context menus, and commands that other features add options to."""
        return ()

    def add_built_commands(self) -> None:
        """The bot calls this whenever a cog has been loaded, which may have added options."""
        self._remove_built_commands()
        self._built = list(self.built_commands())
        for command in self._built:
            command.add_check(self.interaction_check)
            command.error(self.cog_app_command_error)
            self._tree.add_command(command)

    def guard(self, name: str) -> AbstractContextManager[None]:
        """Log a failure of work that nobody is waiting for, and carry on."""
        return errors.guard(self.metrics, name)

    def in_server(self, job: Callable[[int], Awaitable[Later | None]]) -> Job:
        """Owed work for a server, which waits while the bot is not a member of it."""

        async def run(debt: Debt) -> Later | None:
            if self.presence.is_in(debt.place_id):
                return await job(debt.place_id)
            return Later.on_the_hour(clock.now())

        return run

    def handlers(self) -> Iterator[tuple[type[Press], Handler[Any]]]:
        """Each kind of button that this cog handles, with its method."""
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            for kind in getattr(function, "presses", ()):
                yield kind, getattr(self, name)

    async def cog_load(self) -> None:
        for kind, handler in self.handlers():
            self._router.add(kind, handler)

    async def cog_unload(self) -> None:
        for kind, _ in self.handlers():
            self._router.remove(kind)
        self._remove_built_commands()

    def _remove_built_commands(self) -> None:
        for command in self._built:
            command_type = getattr(command, "type", discord.AppCommandType.chat_input)
            self._tree.remove_command(command.name, type=command_type)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if not await self._router.admit_command(interaction):
            raise _Answered
        return True

    async def cog_app_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        if not isinstance(error, _Answered):
            await self._router.refuse(interaction, getattr(error, "original", error))


class _Answered(app_commands.CheckFailure):
    """The router has turned a command away, and said why."""


TEXT_OPTION = translatable("Show boards as text, for screen readers. The choice lasts")
PRIVATE_OPTION = translatable("Show it only to you")
