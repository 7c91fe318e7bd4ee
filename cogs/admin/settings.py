"""/settings, its panel, and /unrank."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from zoneinfo import available_timezones

import discord
from discord import app_commands

from bot import zones
from bot.chat import clock
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.chat.options import Given, Option, SlashCommand, between, slash_command
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.press import UnknownButton
from bot.features.admin import presses
from bot.features.admin import service as settings
from bot.features.admin import settings_screens as screens
from bot.features.admin.model import OPTIONS, SERVER_LANGUAGE, ZONE, AdminDenial
from bot.features.admin.presses import Page
from bot.features.admin.remarks import zone_label
from bot.features.admin.setup import SECTIONS, Change, Setup
from bot.features.duel.rule_sets import LENGTHS, RULE_SETS, rule_set_named
from bot.language import names, translatable

_OWN_OPTIONS = [
    Option(
        "timezone", str, translatable("Where the server's day ends: a city, a country or a zone")
    ),
    Option(
        "private",
        bool,
        translatable("Make solitaire, stats and tables private unless a member asks"),
    ),
    Option(
        "duel_rules",
        str,
        translatable("The rules of a duel that names none"),
        {rules.name: rules.name for rules in RULE_SETS},
    ),
    Option(
        "language",
        str,
        translatable("The language of messages that everyone sees"),
        {translatable("The server's own"): SERVER_LANGUAGE} | {v: k for k, v in names().items()},
    ),
    Option(
        "first_to",
        between(LENGTHS[0], LENGTHS[-1]),
        translatable("How many hands win a duel that names no length"),
    ),
]


class SettingsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.setup = Setup(kit)

    def built_commands(self) -> list[SlashCommand]:
        return [self.configure]

    @property
    def configure(self) -> SlashCommand:
        description = translatable("Show or change this server's settings")
        command = slash_command("settings", description, self._options(), self._change)
        command.autocomplete("timezone")(_suggest_zones)
        for_managers = app_commands.default_permissions(manage_guild=True)
        return for_managers(in_servers(installed_by_server(command)))

    def _options(self) -> list[Option]:
        added = [option for section in self.parts.of(SECTIONS) for option in section.options]
        return [_OWN_OPTIONS[0], *added, *_OWN_OPTIONS[1:]]

    async def _change(self, context: Context, given: Given) -> None:
        settings.check_manager(context.visit)
        if given.keys() - {option.name for option in self._options()}:
            raise Denied(Denial.SWITCHED_OFF)
        changes = _own_changes(given)
        for section in self.parts.of(SECTIONS):
            changes += await section.check(context, given)
        await self.setup.apply(context, changes)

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
        matches = zones.suggest(typed, _utc_now())
        if len(matches) == 1:
            await self.setup.apply(context, [_zone_change(matches[0])])
        elif matches:
            panel = replace(await self.setup.look(context), zones=matches)
            await self.setup.show(context, panel, Page.MAIN)
        else:
            unknown = Change(ZONE, Page.MAIN, refusal=AdminDenial.UNKNOWN_ZONE)
            await self.setup.apply(context, [unknown])

    @on(presses.ChooseZone)
    async def choose_zone(self, context: Context, press: presses.ChooseZone) -> None:
        if press.zone not in _zones_by_id():
            raise UnknownButton
        await self.setup.apply(context, [_zone_change(_zones_by_id()[press.zone])])

    @on(presses.Choose)
    async def choose(self, context: Context, press: presses.Choose) -> None:
        await self._change(context, screens.chosen(press))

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


def _own_changes(given: Given) -> list[Change]:
    changes = []
    if typed := given.get("timezone"):
        if (zone := zones.resolve(_without_remark(typed), _utc_now())) is None:
            raise Denied(AdminDenial.UNKNOWN_ZONE)
        changes.append(_zone_change(zone))
    options = settings.Changes(
        private=given.get("private"),
        language=given.get("language"),
        duel_rules=rule_set_named(given.get("duel_rules", "")),
        first_to=given.get("first_to"),
    )
    if options != settings.Changes():
        changes.append(Change(OPTIONS, Page.MORE, partial(settings.configure, options)))
    return changes


def _zone_change(zone: str) -> Change:
    return Change(ZONE, Page.MAIN, partial(settings.configure, settings.Changes(timezone=zone)))


async def _suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=zone_label(zone, clock.now()), value=zone)
        for zone in zones.suggest(_without_remark(typed), _utc_now())
    ]


@cache
def _zones_by_id() -> dict[int, str]:
    return {screens.zone_id(zone): zone for zone in available_timezones()}


def _utc_now() -> datetime:
    return datetime.fromtimestamp(clock.now(), UTC)


def _without_remark(typed: str) -> str:
    """A zone is shown with its time in brackets, and may be pasted back that way."""
    return re.sub(r"(?<=\S)\s*\([^()]*\)\s*$", "", typed)
