"""Whether the bot can do what a server's admins want of it."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord.utils import oauth_url

from bot.chat import permissions as roles
from bot.chat.cog import Kit
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.presence import PERMISSIONS
from bot.core.denials import Denied, Why
from bot.core.games import Kind
from bot.core.problems import Problem
from bot.features.admin.model import SettingsSnapshot, Trouble
from bot.features.contests.night.model import Night


class Checks:
    def __init__(self, kit: Kit) -> None:
        self._rest, self._presence = kit.rest, kit.presence

    def link(self, server_id: int, *, for_roles: bool = False) -> str:
        """Adds the bot to this server, or if it is there already, grants these permissions."""
        wanted = PERMISSIONS | discord.Permissions(manage_roles=for_roles)
        return oauth_url(self._presence.bot_id, permissions=wanted, guild=discord.Object(server_id))

    async def new_night(self, context: Context, night: Night) -> Problem | None:
        """What would stop this game night. The bot pings no role that its admin could not."""
        if night.role_id == night.place_id:
            raise Denied(Why.EVERYONE_IS_NOT_PINGED)
        server = self._server(context)
        if server is None:
            return Problem.NO_BOT
        role, may = server.get_role(night.role_id or 0), context.interaction.permissions
        if role and not (role.mentionable or may.mention_everyone or may.administrator):
            return Problem.CANNOT_PING
        try:
            return await self._posting(context, server, night.channel_id, night.role_id)
        except Failure:
            raise Denied(Why.CANNOT_CHECK) from None

    def new_champion_role(self, context: Context, role_id: int) -> Problem | None:
        """What would stop the bot from giving this role, which its admin must be able to give."""
        server, admin = self._server(context), context.interaction.user
        if server is None:
            return Problem.NO_BOT
        role = server.get_role(role_id)
        if role and (role.managed or role.is_default()):
            raise Denied(Why.ROLE_CANNOT_BE_GIVEN)
        if role and not (isinstance(admin, discord.Member) and roles.may_give(admin, role)):
            raise Denied(Why.YOU_CANNOT_GIVE_ROLE)
        return roles.problem_giving(server, role_id)

    async def trouble(self, context: Context, found: SettingsSnapshot) -> Trouble:
        """What is wrong now, or if Discord shows nothing wrong, what went wrong last."""
        place, night, role_id = found.place, found.night, found.champion_role_id
        failing = {debt.kind for debt in found.failing}
        trouble = Trouble(
            recap=Problem.POST_REFUSED if Kind.RECAP in failing else place.recap_problem,
            champion_role=Problem.ROLE_REFUSED if Kind.ROLE in failing else None,
            invite_link=self.link(place.id),
            roles_link=self.link(place.id, for_roles=True),
        )
        server = self._server(context)
        if server is None:
            return replace(
                trouble,
                recap=Problem.NO_BOT if place.recap_channel_id else trouble.recap,
                night=Problem.NO_BOT if night else None,
                champion_role=Problem.NO_BOT if role_id else None,
            )
        with suppress(Failure):
            if place.recap_channel_id:
                problem = await self._posting(context, server, place.recap_channel_id)
                trouble = replace(trouble, recap=problem or trouble.recap)
            if night:
                problem = await self._posting(context, server, night.channel_id, night.role_id)
                trouble = replace(trouble, night=problem)
        if role_id:
            problem = roles.problem_giving(server, role_id)
            trouble = replace(trouble, champion_role=problem or trouble.champion_role)
        return trouble

    def _server(self, context: Context) -> discord.Guild | None:
        """None unless the bot is a member. During a server's outage, nothing can be checked."""
        server = self._presence.server(context.visit.place_id) if context.visit.has_bot else None
        if server and server.unavailable:
            raise Denied(Why.CANNOT_CHECK)
        return server

    async def _posting(
        self, context: Context, server: discord.Guild, channel_id: int, role_id: int | None = None
    ) -> Problem | None:
        """Why the bot cannot post in a channel, or ping a role there."""
        try:
            channel = await self._rest.channel(server, channel_id)
        except Failure as failure:
            if failure.is_passing:
                raise
            return Problem.with_channel(failure.is_gone)
        is_thread = isinstance(channel, discord.Thread)
        if channel_id == context.visit.channel_id:
            may = context.interaction.app_permissions
        elif isinstance(channel, discord.Thread) and channel.parent is None:
            return Problem.NOT_ALLOWED
        else:
            may = channel.permissions_for(server.me)
        may_send = may.send_messages_in_threads if is_thread else may.send_messages
        is_locked = isinstance(channel, discord.Thread) and channel.locked
        if not (may.view_channel and may_send) or (is_locked and not may.manage_threads):
            return Problem.NOT_ALLOWED
        if role_id is None:
            return None
        role = server.get_role(role_id)
        if role is None:
            return Problem.ROLE_GONE
        return None if role.mentionable or may.mention_everyone else Problem.CANNOT_PING
