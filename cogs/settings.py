"""/settings, its panel, and /unrank."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import discord
from discord import ChannelType, app_commands

from bot import zones
from bot.chat import clock
from bot.chat.cog import RULE_CHOICES, Feature, Kit, in_servers, installed_by_server, on
from bot.chat.components import chat_types
from bot.chat.context import Context, context_of
from bot.client import Bot
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.places import RuleSet
from bot.core.press import UnknownButton
from bot.features.admin import presses
from bot.features.admin import service as settings
from bot.features.admin.model import SERVER_LANGUAGE, AdminDenial, Changes, Setting
from bot.features.admin.presses import Page
from bot.features.admin.screens import settings as screens
from bot.features.admin.screens.zones import zone_label
from bot.features.admin.setup import Setup
from bot.language import names, translatable

_LANGUAGE_CHOICES = [
    app_commands.Choice(name=translatable("The server's own"), value=SERVER_LANGUAGE),
    *(app_commands.Choice(name=name, value=code) for code, name in names().items()),
]


class ChatId(app_commands.Transformer):
    """The id of any channel that takes messages. An archived thread is in no cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return chat_types()

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> int:
        return int(value.id)


class SettingsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.setup = Setup(kit)

    @app_commands.command(
        name="settings", description=translatable("Show or change this server's settings")
    )
    @app_commands.describe(
        timezone=translatable("Where the server's day ends: a city, a country or a zone"),
        recap_channel=translatable("Post each day's results here"),
        recap_off=translatable("Stop posting the results"),
        recap_hour=translatable("The hour of each day's post, from 0 to 23"),
        private=translatable("Make solitaire, stats and tables private unless a member asks"),
        duel_rules=translatable("The rules of a duel that names none"),
        language=translatable("The language of messages that everyone sees"),
        first_to=translatable("How many hands win a duel that names no length"),
        daily_card=translatable("Show each day's scores so far on a public card"),
        champion_role=translatable("Give this role to each month's champions"),
        champion_role_off=translatable("Stop giving the champion role, and take it back"),
    )
    @app_commands.choices(duel_rules=RULE_CHOICES, language=_LANGUAGE_CHOICES)
    @app_commands.default_permissions(manage_guild=True)
    @in_servers
    @installed_by_server
    async def configure(
        self,
        interaction: discord.Interaction,
        timezone: str | None = None,
        recap_channel: app_commands.Transform[int, ChatId] | None = None,
        recap_off: bool = False,
        recap_hour: app_commands.Range[int, 0, 23] | None = None,
        private: bool | None = None,
        duel_rules: str | None = None,
        language: str | None = None,
        first_to: app_commands.Range[int, 1, 5] | None = None,
        daily_card: bool | None = None,
        champion_role: discord.Role | None = None,
        champion_role_off: bool = False,
    ) -> None:
        context = context_of(interaction)
        settings.check_manager(context.visit)
        zone = zones.resolve(_without_remark(timezone), _utc_now()) if timezone else None
        if timezone and not zone:
            raise Denied(AdminDenial.UNKNOWN_ZONE)
        if recap_channel and recap_off:
            raise Denied(AdminDenial.RECAP_ON_AND_OFF)
        if champion_role and champion_role_off:
            raise Denied(AdminDenial.ROLE_ON_AND_OFF)
        changes = Changes(
            zone=zone,
            recap_channel_id=recap_channel,
            recap_off=recap_off,
            post_hour=recap_hour,
            private=private,
            duel_rules=RuleSet(duel_rules) if duel_rules else None,
            language=language,
            first_to=first_to,
            daily_card=daily_card,
            champion_role_id=champion_role.id if champion_role else None,
            champion_role_off=champion_role_off,
        )
        page = Page.MORE if set(changes.settings) & {Setting.ROLE, Setting.OPTIONS} else Page.MAIN
        await self._change(context, changes, page)

    @on(presses.SetUp)
    async def open_panel(self, context: Context, _: presses.SetUp) -> None:
        await self.setup.show(context, await self.setup.look(context), Page.MAIN)

    @on(presses.ShowPage)
    async def turn_page(self, context: Context, press: presses.ShowPage) -> None:
        await self.setup.show(context, await self.setup.look(context), press.page)

    @on(presses.AskZone)
    async def ask_zone(self, context: Context, _: presses.AskZone) -> None:
        settings.check_manager(context.visit)
        await self.show.ask(context, screens.zone_form(context.lang))

    @on(presses.FindZone)
    async def find_zone(self, context: Context, _: presses.FindZone) -> None:
        typed = _without_remark(context.answers.get("city", ""))
        if matches := zones.suggest(typed, _utc_now()):
            panel = replace(await self.setup.look(context), zones=matches)
        else:
            panel = await self.setup.refuse(context, Setting.ZONE, AdminDenial.UNKNOWN_ZONE)
        await self.setup.show(context, panel, Page.MAIN)

    @on(presses.ChooseZone)
    async def choose_zone(self, context: Context, press: presses.ChooseZone) -> None:
        if press.zone not in _zones_by_id():
            raise UnknownButton
        await self._change(context, Changes(zone=_zones_by_id()[press.zone]), Page.MAIN)

    @on(presses.PickDailyChannel)
    async def pick_channel(self, context: Context, _: presses.PickDailyChannel) -> None:
        picked = context.picked
        changes = Changes(recap_channel_id=picked.id) if picked else Changes(recap_off=True)
        await self._change(context, changes, Page.MAIN)

    @on(presses.PickChampionRole)
    async def pick_role(self, context: Context, _: presses.PickChampionRole) -> None:
        picked = context.picked
        changes = Changes(champion_role_id=picked.id) if picked else Changes(champion_role_off=True)
        await self._change(context, changes, Page.MORE)

    @on(presses.CreateChampionRole)
    async def create_role(self, context: Context, _: presses.CreateChampionRole) -> None:
        await self.setup.show(context, await self.setup.create_role(context), Page.MORE)

    @on(presses.UseRoleAnyway)
    async def use_role_anyway(self, context: Context, press: presses.UseRoleAnyway) -> None:
        panel = await self.setup.change(context, Changes(champion_role_id=press.role), is_sure=True)
        await self.setup.show(context, panel, Page.MORE)

    @on(presses.Choose)
    async def choose(self, context: Context, press: presses.Choose) -> None:
        page = Page.MAIN if press.option is presses.Option.POST_HOUR else Page.MORE
        await self._change(context, screens.chosen(press), page)

    @on(presses.RecapHere)
    async def recap_here(self, context: Context, _: presses.RecapHere) -> None:
        """The button is on a result, so the panel is a new message."""
        panel = await self.setup.look(context)
        await self.show.send(context, screens.page(context.lang, panel, Page.MAIN))

    async def _change(self, context: Context, changes: Changes, page: Page) -> None:
        await self.setup.show(context, await self.setup.change(context, changes), page)

    @configure.autocomplete("timezone")
    async def suggest(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=zone_label(zone, clock.now()), value=zone)
            for zone in zones.suggest(_without_remark(typed), _utc_now())
        ]

    @app_commands.command(description=translatable("Take a member off this server's tables"))
    @app_commands.describe(
        member=translatable("Who to unrank. For someone who has left, paste their id"),
        undo=translatable("Put them back instead"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @in_servers
    @installed_by_server
    async def unrank(
        self, interaction: discord.Interaction, member: discord.User, undo: bool = False
    ) -> None:
        context = context_of(interaction)
        if member.bot:
            raise Denied(Denial.BOTS_HAVE_NO_RECORDS)
        was_unranked = await self.service.visit(settings.unrank, context.visit, member.id, undo)
        screen = screens.unranked(
            context.lang,
            Member(member.id, member.display_name),
            undo=undo,
            was_unranked=was_unranked,
        )
        await self.show.send(context, screen)


@cache
def _zones_by_id() -> dict[int, str]:
    return {screens.zone_id(zone): zone for zone in available_timezones()}


def _utc_now() -> datetime:
    return datetime.fromtimestamp(clock.now(), UTC)


def _without_remark(typed: str) -> str:
    """A zone is shown with its time in brackets, and may be pasted back that way."""
    return re.sub(r"(?<=\S)\s*\([^()]*\)\s*$", "", typed)


async def setup(bot: Bot) -> None:
    await bot.add_cog(SettingsCog(bot.kit))
