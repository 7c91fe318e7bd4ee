"""Checking and making an admin's changes, whether typed or tapped, and showing the panel.

A feature with settings adds a `Section`, which draws its part of the panel and reads its options.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from bot.chat import permissions
from bot.chat.cog import Kit
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.options import Given, Option
from bot.core.denials import Denial, Denied
from bot.core.parts import PartList
from bot.core.problems import Problem
from bot.core.screen import Screen
from bot.features.admin import service
from bot.features.admin import settings_screens as screens
from bot.features.admin.model import Drawn, Panel
from bot.features.admin.presses import Page


@dataclass(frozen=True)
class Change:
    """A change to one setting, which has been checked."""

    setting: str
    page: Page  # Where the setting is.
    save: service.Save | None = None
    refusal: Enum | None = None  # Why it cannot be made.
    question: Screen | None = None  # What the admin must answer before it is made.


async def _no_changes(context: Context, given: Given) -> list[Change]:
    return []


@dataclass(frozen=True)
class Section:
    draw: Callable[[Context, Panel, Page], Awaitable[Drawn]]
    options: Sequence[Option] = ()  # Of /settings.
    check: Callable[[Context, Given], Awaitable[list[Change]]] = _no_changes


SECTIONS: PartList[Section] = PartList()


class Setup:
    def __init__(self, kit: Kit) -> None:
        self._api, self._presence, self._parts = kit.api, kit.presence, kit.parts
        self._service, self._show = kit.service, kit.show

    async def look(self, context: Context, saves: Sequence[service.Save] = ()) -> Panel:
        panel = await self._service.visit(service.save_all, context.visit, saves)
        server = self._presence.bot_id, panel.place.id
        return replace(
            panel,
            invite_link=permissions.invite_link(*server),
            roles_link=permissions.invite_link(*server, for_roles=True),
        )

    async def apply(self, context: Context, changes: Sequence[Change]) -> None:
        """Save them all, or else none, and show the panel."""
        if refused := next((change for change in changes if change.refusal), None):
            assert refused.refusal
            panel = replace(await self.look(context), refused={refused.setting: refused.refusal})
            await self.show(context, panel, refused.page)
            return
        panel = await self.look(context, [change.save for change in changes if change.save])
        panel = replace(panel, saved=[change.setting for change in changes])
        if question := next((change.question for change in changes if change.question), None):
            await self._show_screen(context, question)
        else:
            await self.show(context, panel, max((c.page for c in changes), default=Page.MAIN))

    async def show(self, context: Context, panel: Panel, page: Page) -> None:
        await self._show_screen(context, await self.draw(context, panel, page))

    async def draw(self, context: Context, panel: Panel, page: Page) -> Screen:
        drawn = [await section.draw(context, panel, page) for section in self._parts.of(SECTIONS)]
        if page is Page.MAIN:
            return screens.main(context.lang, panel, drawn)
        if page is Page.MORE:
            terms, unranked = await self._service.run(service.more_settings, panel.place.id)
            return screens.more(context.lang, panel, drawn, terms, unranked)
        if parts := [part for section in drawn for part in section.parts]:
            return Screen(parts)
        raise Denied(Denial.SWITCHED_OFF)

    async def why_not_post(
        self, context: Context, channel_id: int, role_id: int | None = None
    ) -> Problem | None:
        """What would stop the bot from posting there, or from pinging that role."""
        try:
            return await self._problem(context, channel_id, role_id)
        except Failure:
            raise Denied(Denial.CANNOT_CHECK) from None

    async def trouble_posting(
        self, context: Context, channel_id: int, role_id: int | None = None
    ) -> Problem | None:
        """The same for a saved setting, which is taken to be sound while Discord does not say."""
        try:
            return await self._problem(context, channel_id, role_id)
        except Failure:
            return None

    async def _problem(
        self, context: Context, channel_id: int, role_id: int | None
    ) -> Problem | None:
        if (server := permissions.server_of(context, self._presence)) is None:
            return Problem.NO_BOT
        return await permissions.problem_posting(self._api, context, server, channel_id, role_id)

    async def _show_screen(self, context: Context, screen: Screen) -> None:
        """A press on the panel redraws it, and anything else opens one."""
        if context.is_on_private_message:
            await self._show.redraw(context, screen)
        else:
            await self._show.send(context, screen)
