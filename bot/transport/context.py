"""What a handler knows of an interaction, read once from Discord's JSON."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.language import Language, language_for
from bot.transport import clock
from bot.transport.access import Access
from bot.transport.components import EPHEMERAL, Json
from bot.transport.reply import Pressed, Reply
from bot.transport.rest import TOKEN_LIFE, Token
from bot.visit import BOT_DM, Visit

_OTHER_CHAT = 2  # The `context` of a DM or group DM that the bot is not in.
_SERVER_INSTALL, _USER_INSTALL = "0", "1"


class Unreadable(Exception):
    """An interaction lacks something that the bot needs. Its text names that, and no secret."""


@contextmanager
def reading() -> Iterator[None]:
    """Turns what a missing or mistyped field raises into `Unreadable`."""
    try:
        yield
    except KeyError as error:
        raise Unreadable(f"it has no {error}") from None
    except (TypeError, ValueError, AttributeError):
        raise Unreadable("a field has an unknown form") from None


@dataclass(frozen=True, slots=True)
class Context:
    visit: Visit
    reply: Reply
    access: Access = field(default_factory=Access)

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
    interaction_id = int(data["id"])
    clock.note_id(interaction_id)
    permissions = discord.Permissions(int(data.get("app_permissions") or 0))
    return Token(
        application_id=int(data["application_id"]),
        interaction_id=interaction_id,
        secret=data["token"],
        expires_at=clock.now() + TOKEN_LIFE - int(clock.age_of(interaction_id)),
        may_attach=not data.get("guild_id") or permissions.attach_files,
    )


def read_pressed(data: Json) -> Pressed | None:
    message = data.get("message") or {}
    if not message.get("id"):
        return None
    return Pressed(int(message["id"]), bool((message.get("flags") or 0) & EPHEMERAL))


def read_context(data: Json, reply: Reply, has_bot: Callable[[int], bool]) -> Context:
    """Raises `Unreadable`."""
    with reading():
        access = Access.read(data)
        return Context(_visit(data, reply.pressed, access, has_bot), reply, access)


def context_of_nobody(data: Json, reply: Reply) -> Context:
    """Enough to tell whoever sent an unreadable interaction so."""
    locale = str(data.get("locale") or "en")
    return Context(Visit(reply.token.interaction_id, 0, BOT_DM, clock.now(), locale=locale), reply)


def _visit(
    data: Json, pressed: Pressed | None, access: Access, has_bot: Callable[[int], bool]
) -> Visit:
    member = data.get("member") or {}
    user = member.get("user") or data["user"]
    permissions = discord.Permissions(access.permissions)
    channel_id = _channel_id(data)
    is_server = bool(data.get("guild_id"))
    if is_server:
        place_id = int(data["guild_id"])
    elif data.get("context") == _OTHER_CHAT:
        place_id = channel_id
        if not channel_id:
            raise Unreadable("it names no chat")
    else:
        place_id = BOT_DM
    return Visit(
        request_id=int(data["id"]),
        user_id=int(user["id"]),
        place_id=place_id,
        now=clock.now(),
        name=member.get("nick") or user.get("global_name") or user.get("username") or "",
        locale=data.get("locale") or "en",
        channel_id=channel_id,
        is_server=is_server,
        server_locale=data.get("guild_locale"),
        has_bot=bool(channel_id) and (has_bot(place_id) if is_server else place_id == BOT_DM),
        is_muted=is_server and _is_muted(data, permissions, access.is_in_thread),
        is_manager=permissions.manage_guild or permissions.administrator,
        public_message_id=pressed.id if pressed and not pressed.is_private else None,
    )


def _channel_id(data: Json) -> int:
    """Discord promises none of the three fields that may give it. With none, it is 0."""
    channel, message = data.get("channel") or {}, data.get("message") or {}
    return int(channel.get("id") or data.get("channel_id") or message.get("channel_id") or 0)


def _is_muted(data: Json, permissions: discord.Permissions, in_thread: bool) -> bool:
    """Discord keeps a member's own app private wherever the server would not let it speak."""
    installs = data.get("authorizing_integration_owners") or {}
    if _SERVER_INSTALL in installs or _USER_INSTALL not in installs or permissions.administrator:
        return False
    may_speak = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return not (may_speak and permissions.use_external_apps)
