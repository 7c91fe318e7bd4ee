"""/leaderboard, /stats and /history."""

from datetime import date

import discord
from discord import app_commands

from bot.chat.cog import PRIVATE_OPTION, Feature, Kit, anywhere, on, with_company
from bot.chat.context import Context, context_of
from bot.chat.options import Given, Option, SlashCommand, slash_command
from bot.chat.router import PUBLIC
from bot.client import Bot
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.parts import Parts
from bot.core.press import UnknownButton
from bot.features.records import history_screens, presses
from bot.features.records import stats as stats_service
from bot.features.records import stats_screens as stats
from bot.features.records import table_screens as rankings
from bot.features.records import tables as standings
from bot.features.records.history import page_of
from bot.features.records.model import MOST_PAGES, TABLES, Period, Table
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.boards import Boards
from bot.language import language_for, translatable


class RecordsCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards

    def built_commands(self) -> list[SlashCommand]:
        return [self.leaderboard]

    @property
    def leaderboard(self) -> SlashCommand:
        tables = {table.label: int(table.period) for table in self.parts.of(TABLES)}
        which = Option("table", int, translatable("Which table to show"), tables)
        options = [*([which] if len(tables) > 1 else []), Option("private", bool, PRIVATE_OPTION)]
        description = translatable("Who leads the tables here")
        return with_company(
            slash_command("leaderboard", description, options, self._show_table, PUBLIC)
        )

    async def _show_table(self, context: Context, given: Given) -> None:
        period = Period(given["table"]) if "table" in given else None
        board = await self.service.visit(
            standings.leaderboard, context.visit, period, private=given.get("private")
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
        description=translatable("Your results and progress here"),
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

    @app_commands.command(name="history", description=translatable("Your finished games here"))
    @anywhere
    async def open_history(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        found = await self.service.visit(page_of, context.visit, 0)
        await self.show.send(context, history_screens.history(context.lang, found))

    @on(presses.HistoryPage)
    async def turn_page(self, context: Context, press: presses.HistoryPage) -> None:
        if press.page > MOST_PAGES:
            raise UnknownButton
        found = await self.service.visit(page_of, context.visit, press.page)
        await self.show.redraw(context, history_screens.history(context.lang, found))

    @on(presses.Reopen)
    async def reopen(self, context: Context, press: presses.Reopen) -> None:
        board = await self.service.visit_game(solitaire.load, context.visit, press.game)
        await self.boards.send(context, board, private=True)


def add_parts(parts: Parts) -> None:
    parts.add(TABLES, Table(Period.DUELS, translatable("Duels"), standings.duels_table), order=60)


async def setup(bot: Bot) -> None:
    add_parts(bot.kit.parts)
    await bot.add_cog(RecordsCog(bot.kit, bot.boards))
