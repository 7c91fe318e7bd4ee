"""/settings and /unrank."""

import re
from datetime import UTC, datetime
from typing import Any

import discord
from discord import ChannelType, app_commands

from bot import zones
from bot.chat import clock
from bot.chat.cog import RULE_CHOICES, Feature, Kit, in_servers, installed_by_server, on
from bot.chat.components import chat_types
from bot.chat.context import Context, context_of
from bot.chat.failures import Failure
from bot.client import Bot
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.places import RuleSet
from bot.features.admin import presses
from bot.features.admin import service as settings
from bot.features.admin.checks import Checks
from bot.features.admin.model import SERVER_LANGUAGE, AdminDenial, Changes
from bot.features.admin.screens import problems
from bot.features.admin.screens import settings as screens
from bot.features.admin.screens.zones import zone_label
from bot.features.league.post import screens as recap
from bot.language import codes, language_for, translatable

_LANGUAGE_CHOICES = [
    app_commands.Choice(name=translatable("The server's own"), value=SERVER_LANGUAGE),
    *(app_commands.Choice(name=language_for(code).name, value=code) for code in codes()),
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
        self.checks = Checks(kit)

    @app_commands.command(
        name="settings", description=translatable("Show or change this server's settings")
    )
    @app_commands.describe(
        timezone=translatable("Where the server's day ends: a city, a country or a zone"),
        recap_channel=translatable("Post each day's results here"),
        recap_off=translatable("Stop posting the results"),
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
            private=private,
            duel_rules=RuleSet(duel_rules) if duel_rules else None,
            language=language,
            first_to=first_to,
            daily_card=daily_card,
            champion_role_id=champion_role.id if champion_role else None,
            champion_role_off=champion_role_off,
        )
        await self._change(context, changes)

    @on(presses.RecapHere)
    async def recap_here(self, context: Context, _: presses.RecapHere) -> None:
        """The button outlives its offer, so it leaves a recap that has a channel where it is."""
        found = await self.service.visit(settings.look, context.visit)
        trouble = await self.checks.trouble(context, found)
        if screens.has_recap(found.place, trouble):
            await self.show.send(context, screens.settings(context.lang, found, trouble))
        else:
            await self._change(context, Changes(recap_channel_id=context.visit.channel_id))

    async def _change(self, context: Context, changes: Changes) -> None:
        role_id = changes.champion_role_id
        if role_id and (problem := self.checks.new_champion_role(context, role_id)):
            link = self.checks.link(context.visit.place_id, for_roles=True)
            await self.show.send(context, problems.refusal(context.lang, problem, link))
            return
        if changes.recap_channel_id:
            await self._greet(context, changes.recap_channel_id, changes.language)
        found = await self.service.visit(settings.configure, context.visit, changes)
        trouble = await self.checks.trouble(context, found)
        await self.show.send(context, screens.settings(context.lang, found, trouble))

    async def _greet(self, context: Context, channel_id: int, language: str | None) -> None:
        """Posting a line is the one sure way to learn whether the recap can be posted."""
        visit = context.visit
        if not visit.has_bot:
            raise Denied(AdminDenial.RECAP_NEEDS_BOT)
        locale = await self.service.visit(settings.shared_locale, visit, language)
        screen = recap.greeting(language_for(locale))
        try:
            await self.show.announce(channel_id, screen, str(visit.request_id))
        except Failure as failure:
            if not failure.is_passing:
                raise Denied(AdminDenial.CANNOT_POST_RECAP) from None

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


def _utc_now() -> datetime:
    return datetime.fromtimestamp(clock.now(), UTC)


def _without_remark(typed: str) -> str:
    """A zone is shown with its time in brackets, and may be pasted back that way."""
    return re.sub(r"(?<=\S)\s*\([^()]*\)\s*$", "", typed)


async def setup(bot: Bot) -> None:
    await bot.add_cog(SettingsCog(bot.kit))
