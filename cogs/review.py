"""Looking back at games: Review, Compare and /history."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Bot
from bot.coach import expected_scores, reasons, reviews
from bot.coach.reviews import Move, Review
from bot.language import translatable
from bot.model.rankings import MOST_PAGES
from bot.model.solitaires import Board, Comparison
from bot.screens import compare, history, presses
from bot.screens import review as screens
from bot.service import solitaire
from bot.transport.context import Context, context_of
from bot.transport.press import UnknownButton
from cogs.boards import Boards
from cogs.feature import Feature, anywhere


class ReviewCog(Feature):
    def __init__(self, bot: Bot, boards: Boards) -> None:
        super().__init__(bot)
        self.boards = boards
        self.router.on(presses.Review, self.open_review)
        self.router.on(presses.ReviewSummary, self.summary)
        self.router.on(presses.RetryMistake, self.retry)
        self.router.on(presses.PickInReview, self.pick)
        self.router.on(presses.CoachBoard, self.coach_board)
        self.router.on(presses.Compare, self.compare)
        self.router.on(presses.CompareInContest, self.compare_in_contest)
        self.router.on(presses.HistoryPage, self.turn_page)
        self.router.on(presses.Reopen, self.reopen)

    async def open_review(self, context: Context, press: presses.Review) -> None:
        board, review = await self._review(context, press.game)
        await self.live.send(context, screens.summary(context.lang, board, review), private=True)

    async def summary(self, context: Context, press: presses.ReviewSummary) -> None:
        board, review = await self._review(context, press.game)
        await self.live.redraw(context, screens.summary(context.lang, board, review))

    async def retry(self, context: Context, press: presses.RetryMistake) -> None:
        board, review = await self._review(context, press.game)
        _mistake(review, press.mistake)
        await self.live.redraw(context, screens.retry(context.lang, board, review, press.mistake))

    async def pick(self, context: Context, press: presses.PickInReview) -> None:
        board, review = await self._review(context, press.game)
        move = _mistake(review, press.mistake)
        retried = None
        if press.slot != screens.SHOW_ANSWER:
            scores = await self.service.coach(expected_scores, move.view)
            if press.slot not in scores:
                raise UnknownButton
            retried = (press.slot, scores[move.best] - scores[press.slot])
        reason = await self.service.coach(reasons.explain, move.view, move.best, move.slot)
        screen = screens.answer(context.lang, board, review, press.mistake, reason, retried)
        await self.live.redraw(context, screen)

    async def coach_board(self, context: Context, press: presses.CoachBoard) -> None:
        board = await self.service.visit_game(solitaire.load_completed, context.visit, press.game)
        played = await self.service.coach(reviews.play, board.game.state.deck)
        await self.live.redraw(context, screens.coach_board(context.lang, board, played.view()))

    async def _review(self, context: Context, game_id: int) -> tuple[Board, Review]:
        board = await self.service.visit_game(solitaire.load_completed, context.visit, game_id)
        if board.game.par is None:
            par = await self.service.coach(reviews.par, board.game.state.deck)
            board = replace(board, game=replace(board.game, par=par))
        return board, await self.service.coach(reviews.review, board.game.state)

    async def compare(self, context: Context, press: presses.Compare) -> None:
        found = await self.service.visit_game(solitaire.compare, context.visit, press.game)
        await self._send_comparison(context, found)

    async def compare_in_contest(self, context: Context, press: presses.CompareInContest) -> None:
        found = await self.service.visit(
            solitaire.compare_in_contest, context.visit, press.contest, press.round
        )
        await self._send_comparison(context, found)

    async def _send_comparison(self, context: Context, found: Comparison) -> None:
        played = await self.service.coach(reviews.play, found.board.game.state.deck)
        await context.reply.send(compare.compare(context.lang, found, played.view()), private=True)

    @app_commands.command(
        name="history", description=translatable("Your finished games here, with their reviews")
    )
    @anywhere
    async def open_history(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        found = await self.service.visit(solitaire.history, context.visit, 0)
        await self.live.send(context, history.history(context.lang, found), private=True)

    async def turn_page(self, context: Context, press: presses.HistoryPage) -> None:
        if press.page > MOST_PAGES:
            raise UnknownButton
        found = await self.service.visit(solitaire.history, context.visit, press.page)
        await self.live.redraw(context, history.history(context.lang, found))

    async def reopen(self, context: Context, press: presses.Reopen) -> None:
        board = await self.service.visit_game(solitaire.load, context.visit, press.game)
        await self.boards.send(context, board, private=True)


def _mistake(review: Review, number: int) -> Move:
    if number >= len(review.mistakes):
        raise UnknownButton
    return review.mistakes[number]
