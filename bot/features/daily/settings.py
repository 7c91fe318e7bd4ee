"""The daily's section of /settings: its channel, its hour, its scores and the champion role."""

import asyncio
from dataclasses import replace
from datetime import date
from enum import Enum
from functools import partial
from weakref import WeakValueDictionary

from bot.chat import permissions
from bot.chat.cog import Kit
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.options import CHAT_ID, ROLE, Given, Option, between
from bot.core.calendar import DAY
from bot.core.denials import Denied
from bot.core.problems import Problem
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.admin.model import Drawn, Panel
from bot.features.admin.presses import Page
from bot.features.admin.service import check_manager
from bot.features.admin.setup import Change, Section, Setup
from bot.features.daily import champions, post, role_store, store
from bot.features.daily import places as daily_places
from bot.features.daily import settings_screens as screens
from bot.features.daily.model import CHAMPION_ROLE, DAILY_POST, DailyDenial, DailyStatus
from bot.features.daily.post_model import is_resting
from bot.language import language_for, translatable

_OPTIONS = [
    Option("recap_channel", CHAT_ID, translatable("Post each day's results here")),
    Option("recap_off", bool, translatable("Stop posting the results")),
    Option("recap_hour", between(0, 23), translatable("The hour of each day's post, from 0 to 23")),
    Option("daily_card", bool, translatable("Show each day's scores so far on a public card")),
    Option("champion_role", ROLE, translatable("Give this role to each month's champions")),
    Option(
        "champion_role_off", bool, translatable("Stop giving the champion role, and take it back")
    ),
]


class DailySettings:
    def __init__(self, kit: Kit) -> None:
        self._api, self._presence, self._service = kit.api, kit.presence, kit.service
        self._creating: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.setup = Setup(kit)
        self.section = Section(self.draw, _OPTIONS, self.check)

    async def check(self, context: Context, given: Given) -> list[Change]:
        channel_id, role = given.get("recap_channel"), given.get("champion_role")
        if channel_id and given.get("recap_off"):
            raise Denied(DailyDenial.RECAP_ON_AND_OFF)
        if role and given.get("champion_role_off"):
            raise Denied(DailyDenial.ROLE_ON_AND_OFF)
        changes = []
        if role or given.get("champion_role_off"):
            changes.append(self.role_change(context, role.id if role else None))
        if "recap_hour" in given:
            changes.append(Change(DAILY_POST, Page.MAIN, partial(save_hour, given["recap_hour"])))
        if "daily_card" in given:
            changes.append(
                Change(screens.SCORES, Page.MORE, partial(save_scores, given["daily_card"]))
            )
        if channel_id or given.get("recap_off"):
            changes.append(await self.channel_change(context, channel_id))
        return changes

    async def channel_change(self, context: Context, channel_id: int | None) -> Change:
        check_manager(context.visit)
        why = await self.setup.why_not_post(context, channel_id) if channel_id else None
        return Change(DAILY_POST, Page.MAIN, partial(save_channel, channel_id), why)

    def role_change(
        self, context: Context, role_id: int | None, *, is_sure: bool = False
    ) -> Change:
        """A role may have powers in hidden channels, so the admin is asked unless they are sure."""
        check_manager(context.visit)
        change = Change(CHAMPION_ROLE, Page.MORE, partial(save_role, role_id))
        if role_id is None:
            return change
        if (server := permissions.server_of(context, self._presence)) is None:
            return replace(change, refusal=Problem.NO_BOT)
        if why := _why_not_give(context, server, role_id):
            return replace(change, refusal=why)
        if not is_sure and (hidden := permissions.hidden_channels(server)):
            question = screens.role_question(context.lang, role_id, hidden)
            return replace(change, save=None, question=question)
        return change

    async def create_role(self, context: Context) -> None:
        """Make a champion role with no powers. A second tap waits, and then finds that one."""
        check_manager(context.visit)
        async with self._creating.setdefault(context.visit.place_id, asyncio.Lock()):
            await self.setup.apply(context, [await self._new_role(context)])

    async def _new_role(self, context: Context) -> Change:
        change, may = Change(CHAMPION_ROLE, Page.MORE), context.interaction.permissions
        found = await self._service.run(_status, context.visit.place_id)
        if (server := permissions.server_of(context, self._presence)) is None:
            return replace(change, refusal=Problem.NO_BOT)
        if found.role_id and server.get_role(found.role_id):
            return change
        if not (may.manage_roles or may.administrator):
            return replace(change, refusal=DailyDenial.YOU_CANNOT_GIVE_ROLE)
        if not server.me.guild_permissions.manage_roles:
            return replace(change, refusal=Problem.CANNOT_MANAGE_ROLES)
        lang = language_for(found.place.locale or context.visit.locale)
        try:
            role_id = await self._api.create_role(server, lang.say("Champion of the month"))
        except Failure as failure:
            why = DailyDenial.ROLE_NOT_CREATED if failure.is_temporary else Problem.ROLE_REFUSED
            return replace(change, refusal=why)
        await self._presence.wait_for_role(server.id, role_id)
        return replace(change, save=partial(save_role, role_id))

    async def draw(self, context: Context, panel: Panel, page: Page) -> Drawn:
        """It shows what is wrong now, or if Discord shows nothing wrong, what went wrong last."""
        if page is Page.NIGHT:
            return Drawn()
        found = await self._service.run(_status, panel.place.id)
        channel_id, server = (
            found.place.recap_channel_id,
            permissions.server_of(context, self._presence),
        )
        roles = [debt for debt in panel.failing if debt.kind == CHAMPION_ROLE]
        posts = [
            d
            for d in panel.failing
            if d.kind == DAILY_POST and d.due_at and d.channel_id == channel_id
        ]
        post_problem = Problem.POST_REFUSED if posts else found.place.recap_problem
        role_problem = Problem.ROLE_REFUSED if roles else None
        if channel_id:
            post_problem = await self.setup.trouble_posting(context, channel_id) or post_problem
        if found.role_id:
            present = (
                permissions.problem_giving(server, found.role_id) if server else Problem.NO_BOT
            )
            role_problem = present or role_problem
        found = replace(found, post_problem=post_problem, role_problem=role_problem)
        part = screens.post_part if page is Page.MAIN else screens.more_part
        return Drawn(part(context.lang, panel, found), explains=[*roles, *posts])


def _why_not_give(context: Context, server: permissions.Server, role_id: int) -> Enum | None:
    """What would stop the bot from giving this role, which its admin must be able to give."""
    role = server.get_role(role_id)
    if role and (role.managed or role.is_default()):
        return DailyDenial.ROLE_CANNOT_BE_GIVEN
    if role and not permissions.may_give(context.interaction.user, role):
        return DailyDenial.YOU_CANNOT_GIVE_ROLE
    return permissions.problem_giving(server, role_id)


def _status(tx: Transaction, place_id: int) -> DailyStatus:
    place = daily_places.get(tx, place_id)
    next_day = (place.recap_day or date.min) + 2 * DAY
    rests = is_resting(place, store.last_day_played(tx, place_id), next_day)
    return DailyStatus(place, role_store.role_in(tx, place_id), rests)


def save_channel(channel_id: int | None, tx: Transaction, visit: Visit) -> list[str]:
    place = daily_places.with_channel(daily_places.get(tx, visit.place_id), channel_id, visit.now)
    daily_places.save(tx, place)
    if channel_id:
        post.note_channel(tx, place, visit.now)
    return []


def save_hour(hour: int, tx: Transaction, visit: Visit) -> list[str]:
    daily_places.save(tx, replace(daily_places.get(tx, visit.place_id), post_hour=hour))
    return []


def save_scores(are_shown: bool, tx: Transaction, visit: Visit) -> list[str]:
    daily_places.save(tx, replace(daily_places.get(tx, visit.place_id), wants_daily_card=are_shown))
    post.revise_all(tx, visit.now, visit.place_id)
    return []


def save_role(role_id: int | None, tx: Transaction, visit: Visit) -> list[str]:
    champions.choose(tx, visit.place_id, role_id, visit.now)
    return []
