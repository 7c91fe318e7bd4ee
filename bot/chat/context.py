"""What a handler knows of an interaction."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.chat import clock
from bot.chat.reply import Reply, is_private
from bot.core.denials import Denial
from bot.core.visit import BOT_DM, Visit
from bot.language import Language, language_for


class Unreadable(Exception):
    """An interaction lacks something that the bot needs. Its text names that, and no secret."""


@dataclass(frozen=True, slots=True)
class Picked:
    """The member, channel or role that was chosen from a `Picker`."""

    id: int
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    interaction: discord.Interaction
    visit: Visit
    reply: Reply
    picked: Picked | None = None  # None too if the choice was cleared.
    answers: Mapping[str, str] = field(default_factory=dict)  # Of a form, by its fields' names.

    @property
    def lang(self) -> Language:
        """The member's own language."""
        return language_for(self.visit.locale)

    @property
    def is_on_private_message(self) -> bool:
        return self.reply.pressed is not None and self.reply.pressed.is_private


def context_of(interaction: discord.Interaction) -> Context:
    """The context that the router built for a command."""
    context: Context = interaction.extras["context"]
    return context


def read_context(
    interaction: discord.Interaction, reply: Reply, has_bot: Callable[[int], bool]
) -> Context:
    """Raises `Unreadable`."""
    data: Mapping[str, Any] = interaction.data or {}
    answers = dict(_answers(data.get("components") or []))
    return Context(interaction, _visit(interaction, has_bot), reply, _picked(data), answers)


def _visit(interaction: discord.Interaction, has_bot: Callable[[int], bool]) -> Visit:
    server_id, channel_id = interaction.guild_id, interaction.channel_id or 0
    message, may = interaction.message, interaction.permissions
    if not interaction.user:
        raise Unreadable("it names no user")
    if interaction.context.private_channel and not channel_id:
        raise Unreadable("it names no chat")
    if any(type(option) is discord.Object for _, option in interaction.namespace):
        raise Unreadable("an option is unresolved")
    place_id = server_id or (channel_id if interaction.context.private_channel else BOT_DM)
    return Visit(
        request_id=interaction.id,
        user_id=interaction.user.id,
        place_id=place_id,
        now=clock.now(),
        name=interaction.user.display_name or "",
        username=interaction.user.name,
        locale=interaction.locale.value or "en",
        channel_id=channel_id,
        is_server=bool(server_id),
        server_locale=interaction.guild_locale.value if interaction.guild_locale else None,
        has_bot=bool(channel_id) and (has_bot(place_id) if server_id else place_id == BOT_DM),
        muted_by=_muted_by(interaction) if server_id else None,
        is_manager=may.manage_guild or may.administrator,
        public_message_id=message.id if message and not is_private(message) else None,
    )


def _muted_by(interaction: discord.Interaction) -> Denial | None:
    """Why the bot must say nothing in public for this member of a server.

    Discord would let a button post in a read-only channel, so the bot holds back by itself.
    """
    may = interaction.permissions
    is_in_thread = isinstance(interaction.channel, discord.Thread)
    if may.administrator:
        return None
    if not (may.send_messages_in_threads if is_in_thread else may.send_messages):
        return Denial.READ_ONLY
    is_own_app = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Denial.MUTED if is_own_app and not may.use_external_apps else None


def _picked(data: Mapping[str, Any]) -> Picked | None:
    value = next(iter(data.get("values") or ()), "")
    if not value.isdecimal():
        return None
    users = (data.get("resolved") or {}).get("users") or {}
    return Picked(int(value), is_bot=bool(users.get(value, {}).get("bot")))


def _answers(labels: list[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in labels:
        if part := label.get("component"):
            yield part["custom_id"], part.get("value") or next(iter(part.get("values", ())), "")
