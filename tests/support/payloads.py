"""The JSON that Discord sends, and the kinds of place that it comes from."""

import itertools
import time
from dataclasses import dataclass

BOT_ID, GUILD_ID, CHANNEL_ID = 10, 2 << 22, 30
OWNER_ID, BOT_POSITION = 9, 10  # Who owns every server, and how high the bot's role is there.
COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
IN_SERVER, IN_BOT_DM, IN_OTHER_CHAT = 0, 1, 2
TEXT_CHANNEL, DM, VOICE_CHANNEL, GROUP_DM, THREAD = 0, 1, 2, 3, 11
SERVER_INSTALL, USER_INSTALL = "0", "1"
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15

ADMINISTRATOR, MANAGE_SERVER, VIEW_CHANNEL, SEND_MESSAGES = 1 << 3, 1 << 5, 1 << 10, 1 << 11
EMBED_LINKS, ATTACH_FILES, MENTION_EVERYONE = 1 << 14, 1 << 15, 1 << 17
USE_EXTERNAL_EMOJIS, USE_EXTERNAL_APPS = 1 << 18, 1 << 50
MANAGE_ROLES, SEND_IN_THREADS = 1 << 28, 1 << 38
TO_CHAT = VIEW_CHANNEL | SEND_MESSAGES | SEND_IN_THREADS | ATTACH_FILES
EVERY_PERMISSION = (1 << 53) - 1
WITHOUT_BOT = EMBED_LINKS | ATTACH_FILES | MENTION_EVERYONE

_JOINED_AT = "2025-01-01T00:00:00+00:00"
_counter = itertools.count()


def channel_id_of(guild_id):
    """The id of a server's first channel."""
    return CHANNEL_ID if guild_id == GUILD_ID else guild_id + CHANNEL_ID


def bot_role_id(guild_id):
    """The id of the role that a server made for the bot."""
    return guild_id + BOT_ID


@dataclass(frozen=True)
class Place:
    """A channel, and how the application came to be usable in it."""

    guild_id: int | None
    channel_id: int
    channel_type: int = TEXT_CHANNEL
    context: int = IN_SERVER
    install: str = SERVER_INSTALL
    has_bot: bool = True
    app_permissions: int = EVERY_PERMISSION
    denied: int = 0  # Permissions that no member has here.
    recipients: tuple[int, ...] = ()

    @classmethod
    def server(cls, guild_id=GUILD_ID, channel_id=None, **more):
        """A server that has the bot."""
        return cls(guild_id, channel_id or channel_id_of(guild_id), **more)

    @classmethod
    def commands_only(cls, guild_id=4 << 22):
        """A server that installed the commands without the bot."""
        return cls.server(guild_id, has_bot=False, app_permissions=WITHOUT_BOT)

    @classmethod
    def user_install(cls, guild_id=6 << 22, *, external_apps=True):
        """A server that the application reaches only through a member's own install."""
        return cls.server(
            guild_id,
            install=USER_INSTALL,
            has_bot=False,
            app_permissions=WITHOUT_BOT,
            denied=0 if external_apps else USE_EXTERNAL_APPS | ADMINISTRATOR,
        )

    @classmethod
    def bot_dm(cls, user_id):
        """A member's DM with the bot."""
        return cls(
            guild_id=None,
            channel_id=(1 << 40) + user_id,
            channel_type=DM,
            context=IN_BOT_DM,
            app_permissions=WITHOUT_BOT | USE_EXTERNAL_EMOJIS,
            recipients=(user_id,),
        )

    @classmethod
    def dm(cls, channel_id=40, recipients=(1, 2)):
        """A DM between two people."""
        return cls._chat(channel_id, DM, recipients)

    @classmethod
    def group_dm(cls, channel_id=50, recipients=(1, 2, 3)):
        """A group DM."""
        return cls._chat(channel_id, GROUP_DM, recipients)

    @classmethod
    def _chat(cls, channel_id, channel_type, recipients):
        return cls(
            guild_id=None,
            channel_id=channel_id,
            channel_type=channel_type,
            context=IN_OTHER_CHAT,
            install=USER_INSTALL,
            has_bot=False,
            app_permissions=WITHOUT_BOT,
            recipients=tuple(recipients),
        )


@dataclass(frozen=True)
class User:
    """A user, as the value of a command's option."""

    id: int


@dataclass(frozen=True)
class Channel:
    """A channel, as the value of a command's option."""

    id: int
    type: int = TEXT_CHANNEL


@dataclass(frozen=True)
class Role:
    """A role, as the value of a command's option. `StandIn.add_role` makes one."""

    id: int


def now():
    """Discord's time. The simulation puts its own clock here."""
    return time.time()


def snowflake(age=0):
    """A new id, made that many seconds ago."""
    milliseconds = int((now() - age) * 1000) - 1_420_070_400_000
    return milliseconds << 22 | next(_counter) % (1 << 22)


def user(user_id, name=None):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(**more):
    return {"roles": [], "flags": 0, "nick": None, "joined_at": _JOINED_AT, **more}


def application():
    return {
        "id": str(BOT_ID),
        "name": "Blackjack",
        "description": "",
        "owner": user(1),
        "bot_public": True,
        "bot_require_code_grant": False,
        "verify_key": "",
        "icon": None,
        "flags": 0,
        "integration_types_config": {SERVER_INSTALL: {}},
    }


def channel(channel_id=CHANNEL_ID, kind=TEXT_CHANNEL, guild_id=GUILD_ID):
    """A channel of a server, with no more than an interaction is promised."""
    fields = {"id": str(channel_id), "guild_id": str(guild_id), "type": kind, "name": "cards"}
    if kind != THREAD:
        return fields | {"position": 0}
    state = {
        "archived": False,
        "locked": False,
        "auto_archive_duration": 60,
        "archive_timestamp": _JOINED_AT,
    }
    return fields | {"parent_id": str(channel_id_of(guild_id)), "thread_metadata": state}


def role(role_id, name, *, position=0, permissions=0, mentionable=False, managed=False):
    return {
        "id": str(role_id),
        "name": name,
        "position": position,
        "permissions": str(permissions),
        "mentionable": mentionable,
        "managed": managed,
    }


def first_roles(guild_id):
    """@everyone, and the bot's own."""
    may = EVERY_PERMISSION & ~ADMINISTRATOR
    own = role(bot_role_id(guild_id), "Bot", position=BOT_POSITION, permissions=may, managed=True)
    return [role(guild_id, "@everyone", permissions=TO_CHAT), own]


def guild(guild_id, channels=1, roles=1):
    """A server with that many channels and roles. Each further channel has an overwrite."""
    overwrite = {"id": str(guild_id), "type": 0, "allow": "0", "deny": str(MENTION_EVERYONE)}
    more_channels = [
        channel(snowflake(), guild_id=guild_id)
        | {"name": f"channel-{number}", "permission_overwrites": [overwrite]}
        for number in range(1, channels)
    ]
    more_roles = [role(snowflake(), f"Role {number}") for number in range(1, roles)]
    return {
        "id": str(guild_id),
        "name": "Server",
        "unavailable": False,
        "owner_id": str(OWNER_ID),
        "member_count": 1,
        "channels": [channel(channel_id_of(guild_id), guild_id=guild_id), *more_channels],
        "roles": [*first_roles(guild_id), *more_roles],
        "members": [member(user=user(BOT_ID), roles=[str(bot_role_id(guild_id))])],
    }


def message(body, channel_id=CHANNEL_ID, age=0):
    """An empty message from the bot, with the body's flags."""
    return {
        "id": str(snowflake(age)),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "embeds": [],
        "attachments": [],
        "components": [],
        "flags": body.get("flags") or 0,
    }


def attachment(filename, size):
    return {"id": str(snowflake()), "filename": filename, "size": size, "url": "", "proxy_url": ""}
