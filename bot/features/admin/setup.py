"""Checking and making an admin's changes, whether typed or tapped, and showing the panel."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from weakref import WeakValueDictionary

from bot.chat import permissions
from bot.chat.cog import Kit
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.core.denials import Denial, Denied
from bot.core.games import Kind
from bot.core.problems import Problem
from bot.features.admin import service
from bot.features.admin.model import (
    AdminDenial,
    Changes,
    Panel,
    Setting,
    SettingsSnapshot,
    Trouble,
    UncheckedRole,
)
from bot.features.admin.presses import Page
from bot.features.admin.screens import settings
from bot.features.contests.night.model import NightChanges
from bot.language import language_for


class Setup:
    def __init__(self, kit: Kit) -> None:
        self._api, self._presence = kit.api, kit.presence
        self._service, self._show = kit.service, kit.show
        self._creating: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def look(self, context: Context) -> Panel:
        found = await self._service.visit(service.look, context.visit)
        return Panel(found, await self._trouble(context, found))

    async def show(self, context: Context, panel: Panel, page: Page) -> None:
        """A press on the panel redraws it, and anything else opens one."""
        screen = settings.page(context.lang, panel, page)
        if context.is_on_private_message:
            await self._show.redraw(context, screen)
        else:
            await self._show.send(context, screen)

    async def change(self, context: Context, changes: Changes, *, is_sure: bool = False) -> Panel:
        """Save them all, or else none. Unless the admin `is_sure`, a role may wait for a yes."""
        service.check_manager(context.visit)
        role_id, channel_id = changes.champion_role_id, changes.recap_channel_id
        if role_id and (why := self._why_not_role(context, role_id)):
            return await self.refuse(context, Setting.ROLE, why)
        if channel_id and (why := await self._why_not_channel(context, channel_id)):
            return await self.refuse(context, Setting.DAILY, why)
        unchecked = self._unchecked(context, role_id) if role_id and not is_sure else None
        if unchecked:
            changes = replace(changes, champion_role_id=None)
        found = await self._service.visit(service.configure, context.visit, changes)
        trouble = await self._trouble(context, found)
        return Panel(found, trouble, changes.settings, unchecked_role=unchecked)

    async def create_role(self, context: Context) -> Panel:
        """Make a champion role with no powers. A second tap waits, and then finds that one."""
        async with self._creating.setdefault(context.visit.place_id, asyncio.Lock()):
            panel = await self.look(context)
            if panel.trouble.unless_deleted(panel.found.champion_role_id):
                return panel
            server = permissions.server_of(context, self._presence)
            if server is None:
                return replace(panel, refused={Setting.ROLE: Problem.NO_BOT})
            if why := _why_not_create(context, server):
                return replace(panel, refused={Setting.ROLE: why})
            lang = language_for(panel.found.place.locale or context.visit.locale)
            try:
                role_id = await self._api.create_role(server, lang.say("Blackjack champion"))
            except Failure as failure:
                why = AdminDenial.ROLE_NOT_CREATED if failure.is_passing else Problem.ROLE_REFUSED
                return replace(panel, refused={Setting.ROLE: why})
            changes = Changes(champion_role_id=role_id)
            found = await self._service.visit(service.configure, context.visit, changes)
            await self._presence.wait_for_role(server.id, role_id)
            return Panel(found, await self._trouble(context, found), changes.settings)

    def _unchecked(self, context: Context, role_id: int) -> UncheckedRole | None:
        server = permissions.server_of(context, self._presence)
        hidden = permissions.hidden_channels(server) if server else 0
        return UncheckedRole(role_id, hidden) if hidden else None

    async def change_night(self, context: Context, changes: NightChanges | None) -> Panel:
        """None switches it off. A skip needs no permission, so it is not checked."""
        if (
            changes
            and changes.skips is None
            and (why := await self.why_not_night(context, changes))
        ):
            return await self.refuse(context, Setting.NIGHT, why)
        found = await self._service.visit(service.set_night, context.visit, changes)
        return Panel(found, await self._trouble(context, found), [Setting.NIGHT])

    async def refuse(self, context: Context, setting: Setting, why: Enum) -> Panel:
        return replace(await self.look(context), refused={setting: why})

    async def _why_not_channel(
        self, context: Context, channel_id: int, role_id: int | None = None
    ) -> Enum | None:
        """What would stop the bot from posting there, or from pinging that role."""
        server = permissions.server_of(context, self._presence)
        if server is None:
            return Problem.NO_BOT
        try:
            return await permissions.problem_posting(
                self._api, context, server, channel_id, role_id
            )
        except Failure:
            raise Denied(Denial.CANNOT_CHECK) from None

    def _link(self, server_id: int, *, for_roles: bool = False) -> str:
        return permissions.invite_link(self._presence.bot_id, server_id, for_roles=for_roles)

    async def why_not_night(self, context: Context, changes: NightChanges) -> Enum | None:
        """What would stop this game night. The bot pings no role that its admin could not."""
        night = await self._service.visit(service.planned_night, context.visit, changes)
        if night.role_id == night.place_id:
            return AdminDenial.EVERYONE_IS_NOT_PINGED
        server = permissions.server_of(context, self._presence)
        if server is None:
            return Problem.NO_BOT
        role, may = server.get_role(night.role_id or 0), context.interaction.permissions
        if role and not (role.mentionable or may.mention_everyone or may.administrator):
            return Problem.CANNOT_PING
        return await self._why_not_channel(context, night.channel_id, night.role_id)

    def _why_not_role(self, context: Context, role_id: int) -> Enum | None:
        """What would stop the bot from giving this role, which its admin must be able to give."""
        server, admin = permissions.server_of(context, self._presence), context.interaction.user
        if server is None:
            return Problem.NO_BOT
        role = server.get_role(role_id)
        if role and (role.managed or role.is_default()):
            return AdminDenial.ROLE_CANNOT_BE_GIVEN
        if role and not permissions.may_give(admin, role):
            return AdminDenial.YOU_CANNOT_GIVE_ROLE
        return permissions.problem_giving(server, role_id)

    async def _trouble(self, context: Context, found: SettingsSnapshot) -> Trouble:
        """What is wrong now, or if Discord shows nothing wrong, what went wrong last."""
        place, night, role_id = found.place, found.night, found.champion_role_id
        failing = {debt.kind for debt in found.failing}
        trouble = Trouble(
            recap=Problem.POST_REFUSED if found.is_post_refused else place.recap_problem,
            champion_role=Problem.ROLE_REFUSED if Kind.ROLE in failing else None,
            invite_link=self._link(place.id),
            roles_link=self._link(place.id, for_roles=True),
        )
        server = permissions.server_of(context, self._presence)
        if server is None:
            return replace(
                trouble,
                recap=Problem.NO_BOT if place.recap_channel_id else trouble.recap,
                night=Problem.NO_BOT if night else None,
                champion_role=Problem.NO_BOT if role_id else None,
            )
        with suppress(Failure):
            if place.recap_channel_id:
                problem = await permissions.problem_posting(
                    self._api, context, server, place.recap_channel_id
                )
                trouble = replace(trouble, recap=problem or trouble.recap)
            if night:
                problem = await permissions.problem_posting(
                    self._api, context, server, night.channel_id, night.role_id
                )
                trouble = replace(trouble, night=problem)
        if role_id:
            problem = permissions.problem_giving(server, role_id)
            trouble = replace(trouble, champion_role=problem or trouble.champion_role)
        roles = role_id, night.role_id if night else None
        deleted = [role for role in roles if role and not server.get_role(role)]
        if place.recap_channel_id and trouble.recap is Problem.CHANNEL_GONE:
            deleted.append(place.recap_channel_id)
        if night and trouble.night is Problem.CHANNEL_GONE:
            deleted.append(night.channel_id)
        return replace(trouble, deleted=deleted)


def _why_not_create(context: Context, server: permissions.Server) -> Enum | None:
    may = context.interaction.permissions
    if not (may.manage_roles or may.administrator):
        return AdminDenial.YOU_CANNOT_GIVE_ROLE
    return None if server.me.guild_permissions.manage_roles else Problem.CANNOT_MANAGE_ROLES
