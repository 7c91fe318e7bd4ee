"""/history."""

import discord
from discord import app_commands

from bot.chat.cog import Feature, Kit, anywhere, on
from bot.chat.context import Context, context_of
from bot.client import Bot
from bot.core.press import UnknownButton
from bot.features.league import presses
from bot.features.league.boards import Boards
from bot.features.league.daily import service as daily
from bot.features.league.history import screens as history
from bot.features.league.history.service import page_of
from bot.features.league.tables.model import MOST_PAGES
from bot.language import translatable


class HistoryCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards

    @app_commands.command(
        name="history", description=translatable("Your finished games here, with their reviews")
    )
    @anywhere
    async def open_history(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        found = await self.service.visit(page_of, context.visit, 0)
        await self.show.send(context, history.history(context.lang, found))

    @on(presses.HistoryPage)
    async def turn_page(self, context: Context, press: presses.HistoryPage) -> None:
        if press.page > MOST_PAGES:
            raise UnknownButton
        found = await self.service.visit(page_of, context.visit, press.page)
        await self.show.redraw(context, history.history(context.lang, found))

    @on(presses.Reopen)
    async def reopen(self, context: Context, press: presses.Reopen) -> None:
        board = await self.service.visit_game(daily.load, context.visit, press.game)
        await self.boards.send(context, board, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(HistoryCog(bot.kit, Boards(bot.kit, bot.assessor)))
