"""Asking Discord whether the bot can do what a server's admins want of it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from discord import Object, Permissions
from discord.utils import oauth_url

from bot.client import PERMISSIONS
from bot.live.kit import Kit
from bot.model.denials import Denied, Why
from bot.model.nights import Night
from bot.model.places import SettingsSnapshot
from bot.model.problems import Problem
from bot.screens.problems import Trouble
from bot.transport.access import Channel
from bot.transport.context import Context
from bot.transport.failures import Failure
from cogs.server import Server


class Checks:
    def __init__(self, kit: Kit) -> None:
        self._rest, self._presence = kit.rest, kit.presence

    async def server(self, server_id: int) -> Server:
        bot_id = self._presence.bot_id
        server, member = await asyncio.gather(
            self._rest.server(server_id), self._rest.member(server_id, bot_id)
        )
        return Server.read(server, bot_id, member)

    def link(self, server_id: int, *, for_roles: bool = False) -> str:
        """Adds the bot to this server, or if it is there already, grants these permissions."""
        wanted = PERMISSIONS | Permissions(manage_roles=for_roles)
        return oauth_url(self._presence.bot_id, permissions=wanted, guild=Object(server_id))

    async def new_night(self, context: Context, night: Night) -> Problem | None:
        """What would stop this game night. The bot pings no role that its admin could not."""
        if night.role_id == night.place_id:
            raise Denied(Why.EVERYONE_IS_NOT_PINGED)
        if not context.visit.has_bot:
            return Problem.NO_BOT
        role = context.access.roles.get(night.role_id or 0)
        permissions = Permissions(context.access.permissions)
        may_ping_any = permissions.mention_everyone or permissions.administrator
        if role and not role.is_mentionable and not may_ping_any:
            return Problem.CANNOT_PING
        try:
            server = await self.server(night.place_id)
            return await self._posting(context, server, night.channel_id, night.role_id)
        except Failure:
            raise Denied(Why.CANNOT_CHECK) from None

    async def new_champion_role(self, context: Context, role_id: int) -> Problem | None:
        """What would stop the bot from giving this role, which its admin must be able to give."""
        visit, role = context.visit, context.access.roles[role_id]
        if role.is_managed or role.id == visit.place_id:
            raise Denied(Why.ROLE_CANNOT_BE_GIVEN)
        if not visit.has_bot:
            return Problem.NO_BOT
        try:
            server = await self.server(visit.place_id)
        except Failure:
            raise Denied(Why.CANNOT_CHECK) from None
        if not server.may_give(visit.user_id, context.access.role_ids, role):
            raise Denied(Why.YOU_CANNOT_GIVE_ROLE)
        return server.problem_giving(role_id)

    async def trouble(self, context: Context, found: SettingsSnapshot) -> Trouble:
        """What is wrong now, or if Discord shows nothing wrong, what went wrong last."""
        place, night, role = found.place, found.night, found.champion_role
        trouble = Trouble(
            recap=_in_the_past(place.recap_problem),
            night=_in_the_past(night.problem) if night else None,
            champion_role=role.problem if role else None,
            invite_link=self.link(place.id),
            roles_link=self.link(place.id, for_roles=True),
        )
        if not context.visit.has_bot:
            return replace(
                trouble,
                recap=Problem.NO_BOT if place.recap_channel_id else trouble.recap,
                night=Problem.NO_BOT if night else None,
                champion_role=Problem.NO_BOT if role else None,
            )
        if place.recap_channel_id or night or role:
            with suppress(Failure):
                return await self._as_it_is_now(context, found, trouble)
        return trouble

    async def _as_it_is_now(
        self, context: Context, found: SettingsSnapshot, trouble: Trouble
    ) -> Trouble:
        place, night, role = found.place, found.night, found.champion_role
        server = await self.server(place.id)
        if place.recap_channel_id:
            problem = await self._posting(context, server, place.recap_channel_id)
            trouble = replace(trouble, recap=problem or trouble.recap)
        if night:
            problem = await self._posting(context, server, night.channel_id, night.role_id)
            trouble = replace(trouble, night=problem or trouble.night)
        if role and role.role_id:
            last = Problem.ROLE_REFUSED if role.problem else None
            trouble = replace(trouble, champion_role=server.problem_giving(role.role_id) or last)
        return trouble

    async def _posting(
        self, context: Context, server: Server, channel_id: int, role_id: int | None = None
    ) -> Problem | None:
        """Why the bot cannot post in a channel, or ping a role there."""
        try:
            data = await self._rest.channel(channel_id)
            channel = Channel.read(data)
            if channel.is_thread and channel.parent_id:
                data = await self._rest.channel(channel.parent_id)
        except Failure as failure:
            if failure.is_passing:
                raise
            return Problem.with_channel(failure.is_gone)
        if channel_id == context.visit.channel_id:
            may = Permissions(context.access.app_permissions)
        else:
            may = server.bot_permissions(data.get("permission_overwrites", []))
        may_send = may.send_messages_in_threads if channel.is_thread else may.send_messages
        if not (may.view_channel and may_send) or (channel.is_locked and not may.manage_threads):
            return Problem.NOT_ALLOWED
        if role_id is None:
            return None
        if role_id not in server.roles:
            return Problem.ROLE_GONE
        can_ping = server.roles[role_id].is_mentionable or may.mention_everyone
        return None if can_ping else Problem.CANNOT_PING


def _in_the_past(problem: Problem | None) -> Problem | None:
    """A permission may have been granted since the post that was refused."""
    return Problem.POST_REFUSED if problem is Problem.NOT_ALLOWED else problem
