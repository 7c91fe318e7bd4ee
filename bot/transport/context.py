"""What a handler knows of an interaction, read once from Discord's JSON."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.language import Language, language_for
from bot.transport import clock
from bot.transport.components import EPHEMERAL, Json
from bot.transport.reply import Pressed, Reply
from bot.transport.rest import TOKEN_LIFE, Token
from bot.visit import BOT_DM, Visit

_OTHER_CHAT = 2  # The `context` of a DM or group DM that the bot is not in.
_SERVER_INSTALL, _USER_INSTALL = "0", "1"


@dataclass(frozen=True, slots=True)
class Context:
    visit: Visit
    reply: Reply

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


def read_token(data: Json) -> Token:
    permissions = discord.Permissions(int(data.get("app_permissions", 0)))
    return Token(
        application_id=int(data["application_id"]),
        interaction_id=int(data["id"]),
        secret=data["token"],
        expires_at=clock.now() + TOKEN_LIFE,
        may_attach="guild_id" not in data or permissions.attach_files,
    )


def read_pressed(data: Json) -> Pressed | None:
    if message := data.get("message"):
        return Pressed(int(message["id"]), bool(message.get("flags", 0) & EPHEMERAL))
    return None


def read_visit(data: Json, pressed: Pressed | None, has_bot: Callable[[int], bool]) -> Visit:
    member = data.get("member", {})
    user = member.get("user") or data["user"]
    permissions = discord.Permissions(int(member.get("permissions", 0)))
    channel_id = int(data["channel"]["id"])
    is_server = "guild_id" in data
    if is_server:
        place_id = int(data["guild_id"])
    elif data.get("context") == _OTHER_CHAT:
        place_id = channel_id
    else:
        place_id = BOT_DM
    return Visit(
        request_id=int(data["id"]),
        user_id=int(user["id"]),
        place_id=place_id,
        now=clock.now(),
        name=member.get("nick") or user.get("global_name") or user["username"],
        locale=data.get("locale", "en"),
        channel_id=channel_id,
        is_server=is_server,
        server_locale=data.get("guild_locale"),
        has_bot=has_bot(place_id) if is_server else place_id == BOT_DM,
        is_muted=is_server and _is_muted(data, permissions),
        is_manager=permissions.manage_guild or permissions.administrator,
        public_message_id=pressed.id if pressed and not pressed.is_private else None,
    )


def _is_muted(data: Json, permissions: discord.Permissions) -> bool:
    """Discord keeps a member's own app private wherever the server would not let it speak."""
    installs = data.get("authorizing_integration_owners", {})
    if _SERVER_INSTALL in installs or _USER_INSTALL not in installs or permissions.administrator:
        return False
    in_thread = "thread_metadata" in data["channel"]
    may_speak = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return not (may_speak and permissions.use_external_apps)
