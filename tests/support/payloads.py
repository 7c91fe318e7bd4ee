"""The least of Discord's JSON that discord.py will accept."""

import itertools
import time

BOT_ID, GUILD_ID, CHANNEL_ID = 10, 2 << 22, 30
EVERY_PERMISSION = str((1 << 50) - 1)
_counter = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_counter) % (1 << 22)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "icon": None}
    return {"id": str(BOT_ID), "name": "Blackjack", "description": "", "owner": user(1), **flags}


def channel():
    return {"id": str(CHANNEL_ID), "type": 0, "name": "cards", "position": 0}


def guild(guild_id):
    return {"id": str(guild_id), "name": "Server", "unavailable": False, "channels": [channel()]}


def message(body):
    return {
        "id": str(snowflake()),
        "channel_id": str(CHANNEL_ID),
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "embeds": [],
        "attachments": [],
        "components": [],
        "flags": body.get("flags", 0),
    }


def interaction(kind, data, user_id, guild_id, **more):
    number = snowflake()
    member = {"user": user(user_id), "roles": [], "flags": 0, "permissions": EVERY_PERMISSION}
    return {
        "id": str(number),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"secret-{number}",
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(),
        "member": member,
        "app_permissions": EVERY_PERMISSION,
        "attachment_size_limit": 10 << 20,
        **more,
    }
