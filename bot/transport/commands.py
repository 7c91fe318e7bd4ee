"""Handing slash commands to the router."""

from typing import Any

import discord
from discord import app_commands

from bot.transport.access import resolved
from bot.transport.components import Json
from bot.transport.context import Context, Unreadable, reading
from bot.transport.router import Router

PUBLIC = {"is_public": True}  # The `extras` of a command whose answer is usually public.
_SLASH_COMMAND, _USER_MENU = 1, 2
_USER_OPTION, _ROLE_OPTION = 6, 8


class Tree(app_commands.CommandTree[discord.Client]):
    """discord.py reads a command's options and calls it. The router does the rest."""

    def hear(self, data: Json, router: Router) -> None:
        async def work(context: Context) -> None:
            with reading():
                interaction = self._interaction(data)
            interaction.extras["context"] = context
            await self._call(interaction)

        command: Json = data.get("data") or {}
        router.hear(data, command.get("name", ""), work, private=self._seems_private(command))

    def suggest(self, data: Json) -> None:
        """Answer an autocomplete."""
        self._from_interaction(self._interaction(data))

    def _interaction(self, data: Json) -> discord.Interaction:
        """discord.py insists on fields that Discord may leave out, so it gets only what is used."""
        bare: Any = {name: data[name] for name in ("id", "application_id", "type", "token")}
        bare |= {"version": 1, "attachment_size_limit": 0, "data": _command(data)}
        user = _user((data.get("member") or {}).get("user") or data["user"])
        if server_id := data.get("guild_id"):
            bare |= {"guild_id": server_id, "member": _member({}) | {"user": user}}
        return discord.Interaction(data=bare | {"user": user}, state=self.client._connection)

    def _seems_private(self, data: Json) -> bool:
        for option in data.get("options") or []:
            if option and option.get("name") == "private":
                return bool(option.get("value"))
        name, menu = data.get("name", ""), discord.AppCommandType.user
        command = self.get_command(name) or self.get_command(name, type=menu)
        return command is None or command.extras != PUBLIC

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Pass the error on to the router, which answers it. An autocomplete needs no answer."""
        if interaction.type is discord.InteractionType.autocomplete:
            return
        if isinstance(error, app_commands.CommandInvokeError):
            raise error.original from None
        raise error


def _command(data: Json) -> Json:
    """A channel option gets a bare object with its id."""
    command = data["data"]
    users = {user["id"]: _user(user) for user in resolved(data, "users")}
    roles = {role["id"]: _role(role) for role in resolved(data, "roles")}
    members = {member["id"]: _member(member) for member in resolved(data, "members")}
    options, target = command.get("options") or [], command.get("target_id")
    for option in options:
        if any(option[field] is None for field in ("name", "type", "value")):
            raise Unreadable("an option is empty")
        named = {_USER_OPTION: users, _ROLE_OPTION: roles}.get(option["type"])
        is_typing = data["type"] == discord.InteractionType.autocomplete.value
        if named is not None and option["value"] not in named and not is_typing:
            raise Unreadable("an option's user or role is missing")
    kind = command.get("type") or _SLASH_COMMAND
    if kind not in (_SLASH_COMMAND, _USER_MENU):  # An Activity's entry point, for one.
        raise Unreadable(f"its command is of type {kind}")
    if kind == _USER_MENU and target not in users:
        raise Unreadable("a menu's user is missing")
    return {
        "name": command["name"],
        "type": kind,
        "options": options,
        "target_id": target,
        "resolved": {"users": users, "members": members, "roles": roles},
    }


def _user(user: Json) -> Json:
    return {
        "id": user["id"],
        "username": user.get("username") or "",
        "global_name": user.get("global_name"),
        "bot": bool(user.get("bot")),
        "discriminator": "0",
        "avatar": None,
    }


def _member(member: Json) -> Json:
    return {"nick": member.get("nick"), "roles": [], "flags": 0}


def _role(role: Json) -> Json:
    return {"name": "", **{name: value for name, value in role.items() if value is not None}}
