"""/leaderboard and /stats."""

from datetime import date

import discord
from discord import app_commands

from bot.chat.cog import PRIVATE_OPTION, Feature, anywhere, on, with_company
from bot.chat.context import Context, context_of
from bot.chat.router import PUBLIC
from bot.client import Bot
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.press import UnknownButton
from bot.features.league import presses
from bot.features.league.stats import screens as stats
from bot.features.league.stats import service as stats_service
from bot.features.league.tables import screens as rankings
from bot.features.league.tables import service as standings
from bot.features.league.tables.model import MOST_PAGES, Period
from bot.language import language_for, translatable

_TABLES = {
    Period.TODAY: translatable("Today"),
    Period.YESTERDAY: translatable("Yesterday"),
    Period.WEEK: translatable("This week"),
    Period.MONTH: translatable("This month, and past champions"),
    Period.ALL_TIME: translatable("All time"),
    Period.DUELS: translatable("Duels"),
    Period.NIGHTS: translatable("Game nights"),
}


class RecordsCog(Feature):
    @app_commands.command(
        description=translatable("The tables here for daily deals, duels and game nights"),
        extras=PUBLIC,
    )
    @app_commands.describe(
        table=translatable("Which table to show (default: today)"), private=PRIVATE_OPTION
    )
    @app_commands.choices(
        table=[
            app_commands.Choice(name=name, value=int(period)) for period, name in _TABLES.items()
        ]
    )
    @with_company
    async def leaderboard(
        self, interaction: discord.Interaction, table: int = 0, private: bool | None = None
    ) -> None:
        context = context_of(interaction)
        board = await self.service.visit(
            standings.leaderboard, context.visit, Period(table), private=private
        )
        screen = rankings.leaderboard(language_for(board.locale), board)
        await self.show.send(context, screen, private=board.is_private)

    @on(presses.RankingTab)
    async def open_tab(self, context: Context, press: presses.RankingTab) -> None:
        await self._turn_to(context, press.asker, press.period, 0)

    @on(presses.RankingPage)
    async def open_page(self, context: Context, press: presses.RankingPage) -> None:
        await self._turn_to(context, press.asker, press.period, press.page)

    @on(presses.SeasonPage)
    async def open_season(self, context: Context, press: presses.SeasonPage) -> None:
        try:
            month = date(press.year, press.month, 1)
        except (ValueError, OverflowError):
            raise UnknownButton from None
        await self._turn_to(context, press.asker, Period.MONTH, press.page, month)

    async def _turn_to(
        self, context: Context, asker: int, period: Period, page: int, month: date | None = None
    ) -> None:
        """The member who asked turns the page. Anyone else gets a private copy of their own."""
        if page > MOST_PAGES:
            raise UnknownButton
        is_asker = context.visit.user_id == asker
        private = context.is_on_private_message or not is_asker
        board = await self.service.visit(
            standings.leaderboard, context.visit, period, page, private, month
        )
        screen = rankings.leaderboard(language_for(board.locale), board)
        if is_asker:
            await self.show.redraw(context, screen)
        else:
            await self.show.send(context, screen)

    @app_commands.command(
        name="stats",
        description=translatable("Titles, streaks, results and progress here"),
        extras=PUBLIC,
    )
    @app_commands.describe(
        member=translatable("Whose records to show (default: yours)"), private=PRIVATE_OPTION
    )
    @anywhere
    async def show_stats(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        private: bool | None = None,
    ) -> None:
        context = context_of(interaction)
        if member and member.bot:
            raise Denied(Denial.BOTS_HAVE_NO_RECORDS)
        subject = Member(member.id, member.display_name) if member else Member.of(context.visit)
        found = await self.service.visit(stats_service.stats, context.visit, subject, private)
        screen = stats.stats(language_for(found.locale), found)
        await self.show.send(context, screen, private=found.is_private)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RecordsCog(bot.kit))
