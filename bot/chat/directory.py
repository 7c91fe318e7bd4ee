"""What Discord knows of the application: its commands, and how to reach its owner."""

from typing import Any

import discord
from discord import TeamMembershipState, app_commands

from bot.chat.context import Context
from bot.core.markup import Command
from bot.core.visit import BOT_DM


class Directory:
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self.ids: dict[str, int] = {}  # Of each command, once Discord has told them.

    @property
    def privacy_policy(self) -> str | None:
        application = self._tree.client.application
        return application.privacy_policy_url if application else None

    @property
    def owners(self) -> list[int]:
        """The application's owner, or its team with the team's owner first."""
        application = self._tree.client.application
        if application is None:
            return []
        if (team := application.team) is None:
            return [application.owner.id]
        joined = (m.id for m in team.members if m.membership_state is TeamMembershipState.accepted)
        return sorted(joined, key=lambda user_id: user_id != team.owner_id)

    def commands_for(self, context: Context) -> list[Command]:
        """The slash commands that this member can use here."""
        found = self._tree.get_commands(type=discord.AppCommandType.chat_input)
        return [
            Command(command.name, command.description, self.ids.get(command.name))
            for command in sorted(found, key=lambda command: command.name)
            if _is_offered(command, context)
        ]


def _is_offered(
    command: app_commands.Command[Any, ..., Any] | app_commands.Group, context: Context
) -> bool:
    visit, where, needed = context.visit, command.allowed_contexts, command.default_permissions
    if needed and not (visit.is_server and context.interaction.permissions >= needed):
        return False
    if where is None:
        return True
    if visit.is_server:
        return where.guild
    return where.dm_channel if visit.place_id == BOT_DM else where.private_channel
