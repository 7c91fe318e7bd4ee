"""/daily, and its Share and Play buttons."""

import discord
from discord import app_commands

from bot.client import Bot
from bot.language import language_for, translatable
from bot.model.denials import Denied, Why
from bot.screens import presses, result
from bot.service import daily, sharing
from bot.transport.context import Context, context_of
from cogs.boards import Boards
from cogs.feature import Feature, with_company
from cogs.options import TEXT_OPTION


class DailyCog(Feature):
    def __init__(self, bot: Bot, boards: Boards) -> None:
        super().__init__(bot)
        self.boards = boards
        self.router.on(presses.PlayDaily, self.start_from_button)
        self.router.on(presses.Share, self.share)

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

    async def start_from_button(self, context: Context, _: presses.PlayDaily) -> None:
        board = await self.service.visit(daily.start, context.visit)
        notice = result.opened_day(context.lang, board)
        await self.boards.send(context, board, private=True, notice=notice)

    async def share(self, context: Context, press: presses.Share) -> None:
        visit, reply = context.visit, context.reply
        board, is_our_claim = await self.service.visit_game(sharing.claim, visit, press.game)
        if board.game.shared_by != visit.request_id:
            await self.boards.redraw(context, board)
            return
        assert board.standing
        lang = language_for(board.standing.locale or visit.locale)
        board, _ = await self.boards.assessed(context, board)
        if (
            await reply.send(result.share_card(lang, board), private=False)
            or reply.was_answered_elsewhere
        ):
            await self.boards.mark_used(context, board)
        elif is_our_claim:
            await self.service.visit_game(sharing.release, visit, press.game)
            raise Denied(Why.NOT_POSTED)
