"""Slash commands whose options are not known until every feature has been loaded."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.chat.components import chat_types
from bot.chat.context import Context, context_of

Given = Mapping[str, Any]  # The options that a member filled in, by name.
SlashCommand = app_commands.Command[Any, ..., None]
USER, ROLE = discord.User, discord.Role


@dataclass(frozen=True)
class Option:
    """An option that may be left out."""

    name: str
    kind: Any  # What discord.py would take as a parameter's annotation.
    description: str
    choices: Mapping[str, str | int] | None = None  # Each one's value, by its label.


class _ChatId(app_commands.Transformer):
    """The id of any channel that takes messages. An archived thread is in no cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return chat_types()

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> int:
        return int(value.id)


CHAT_ID = app_commands.Transform[int, _ChatId]


def between(least: int, most: int) -> Any:
    """The kind of an option that takes a whole number."""
    return app_commands.Range[int, least, most]


def slash_command(
    name: str,
    description: str,
    options: Sequence[Option],
    handler: Callable[[Context, Given], Awaitable[None]],
    extras: dict[str, bool] | None = None,
) -> SlashCommand:
    """discord.py reads a command's options from its callback's signature, so this writes one."""

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        given = {option: value for option, value in values.items() if value is not None}
        await handler(context_of(interaction), given)

    by_name = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [
        inspect.Parameter(o.name, by_name, default=None, annotation=o.kind) for o in options
    ]
    signature = inspect.Signature([inspect.Parameter("interaction", by_name), *parameters])
    vars(callback)["__signature__"] = signature
    command: SlashCommand = app_commands.Command(
        name=name, description=description, callback=callback, extras=extras or {}
    )
    choices = {
        option.name: [app_commands.Choice(name=k, value=v) for k, v in option.choices.items()]
        for option in options
        if option.choices
    }
    app_commands.describe(**{option.name: option.description for option in options})(command)
    app_commands.choices(**choices)(command)
    return command
