"""Slash commands: handing them to the router, and translating their descriptions."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.language import ENGLISH, language_for
from bot.transport.components import Json
from bot.transport.context import Context
from bot.transport.router import Router

PUBLIC = {"is_public": True}  # The `extras` of a command whose answer is usually public.
_TRANSLATED = (Location.command_description, Location.parameter_description, Location.choice_name)


class Tree(app_commands.CommandTree[discord.Client]):
    """discord.py reads a command's options and calls it. The router does the rest."""

    def hear(self, data: Any, router: Router) -> None:
        interaction = discord.Interaction(data=data, state=self.client._connection)
        if interaction.type is discord.InteractionType.autocomplete:
            self._from_interaction(interaction)
            return

        async def work(context: Context) -> None:
            interaction.extras["context"] = context
            await self._call(interaction)

        command: Json = data["data"]
        router.hear(data, command.get("name", ""), work, private=self._seems_private(command))

    def _seems_private(self, data: Json) -> bool:
        for option in data.get("options", []):
            if option["name"] == "private":
                return bool(option["value"])
        kind = discord.AppCommandType(data.get("type", 1))
        command = self.get_command(data.get("name", ""), type=kind)
        return command is None or command.extras != PUBLIC

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Pass the error on to the router, which answers it."""
        if isinstance(error, app_commands.CommandInvokeError):
            raise error.original from None
        raise error


class Translator(app_commands.Translator):
    """Names stay as they are, so that a command is typed alike by everyone in a chat."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        lang = language_for(locale.value)
        if lang is ENGLISH or context.location not in _TRANSLATED:
            return None
        translated = lang.say(string.message)
        return translated if translated != string.message else None
