"""/daily, and its Share and Play buttons."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.cog import TEXT_OPTION, Feature, Kit, on, with_company
from bot.chat.context import Context, context_of
from bot.chat.show import NotPosted
from bot.features.daily import presses
from bot.features.daily import screens as daily_screens
from bot.features.daily import service as daily
from bot.features.solitaire.boards import Boards
from bot.language import language_for, translatable


class DailyCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards

    @app_commands.command(
        name="daily",
        description=translatable(
            "Play today's deal: the same cards for everyone here, one try each"
        ),
    )
    @app_commands.describe(text=TEXT_OPTION)
    @with_company
    async def start(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        context = context_of(interaction)
        board = await self.service.visit(daily.start, context.visit, text)
        await self.boards.send(context, board, private=True)

    @on(presses.PlayDaily)
    async def start_from_button(self, context: Context, _: presses.PlayDaily) -> None:
        board = await self.service.visit(daily.start, context.visit)
        notice = daily_screens.opened_day(context.lang, board)
        await self.boards.send(context, board, private=True, notice=notice)

    @on(presses.Share)
    async def share(self, context: Context, press: presses.Share) -> None:
        visit = context.visit
        board, is_our_claim = await self.service.visit_game(daily.claim_share, visit, press.game)
        if board.game.shared_by != visit.request_id:
            await self.boards.redraw(context, board)
            return
        assert board.standing
        lang = language_for(board.standing.locale or visit.locale)
        assessed, _ = await self.boards.assessed(context, board)
        board = replace(board, game=assessed.game)
        try:
            await self.show.send(context, daily_screens.share_card(lang, board), private=False)
        except NotPosted:
            if is_our_claim:
                await self.service.visit_game(daily.undo_share, visit, press.game)
            raise
        await self.boards.mark_used(context, board)
