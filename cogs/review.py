"""Looking back at games: Review and Compare."""

from bot.chat.cog import Feature, on
from bot.chat.context import Context
from bot.client import Bot
from bot.coach import reviews
from bot.coach.reviews import Move, Review
from bot.core.press import UnknownButton
from bot.core.screen import Screen
from bot.features.contests import presses as contests_presses
from bot.features.learn import presses
from bot.features.learn import service as learn_service
from bot.features.learn.model import Comparison
from bot.features.learn.screens import compare
from bot.features.learn.screens import review as screens
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.model import Board


class ReviewCog(Feature):
    @on(presses.Review)
    async def open_review(self, context: Context, press: presses.Review) -> None:
        board, review = await self._review(context, press.game)
        await self.show.send(context, screens.summary(context.lang, board, review))

    @on(presses.ReviewSummary)
    async def summary(self, context: Context, press: presses.ReviewSummary) -> None:
        board, review = await self._review(context, press.game)
        await self.show.redraw(context, screens.summary(context.lang, board, review))

    @on(presses.RetryMistake)
    async def retry(self, context: Context, press: presses.RetryMistake) -> None:
        board, review = await self._review(context, press.game)
        _mistake(review, press.mistake)
        await self.show.redraw(context, screens.retry(context.lang, board, review, press.mistake))

    @on(presses.PickInReview)
    async def pick(self, context: Context, press: presses.PickInReview) -> None:
        tried = None if press.slot == screens.SHOW_ANSWER else press.slot
        await self._answer(context, press.game, press.mistake, tried)

    @on(presses.PreviousMistake)
    async def previous(self, context: Context, press: presses.PreviousMistake) -> None:
        await self._answer(context, press.game, press.mistake, None)

    async def _answer(self, context: Context, game_id: int, number: int, tried: int | None) -> None:
        board, review = await self._review(context, game_id)
        move = _mistake(review, number)
        if tried is not None and tried not in move.view.legal_slots:
            raise UnknownButton
        correction = await self.service.coach(reviews.correct, move, tried)
        screen = screens.answer(context.lang, board, review, number, correction)
        await self.show.redraw(context, screen)

    @on(presses.CoachBoard)
    async def coach_board(self, context: Context, press: presses.CoachBoard) -> None:
        board = await self.service.visit_game(solitaire.load_completed, context.visit, press.game)
        played = await self.service.coach(reviews.play, board.game.state.deck)
        await self.show.redraw(context, screens.coach_board(context.lang, board, played.view()))

    async def _review(self, context: Context, game_id: int) -> tuple[Board, Review]:
        board = await self.service.visit_game(solitaire.load_completed, context.visit, game_id)
        return board, await self.service.coach(reviews.review, board.game.state)

    @on(presses.Compare)
    async def compare(self, context: Context, press: presses.Compare) -> None:
        found = await self.service.visit_game(learn_service.compare, context.visit, press.game)
        await self.show.send(context, await self._comparison(context, found))

    @on(contests_presses.CompareInContest)
    async def compare_in_contest(
        self, context: Context, press: contests_presses.CompareInContest
    ) -> None:
        found = await self.service.visit(
            learn_service.compare_in_contest, context.visit, press.contest, press.round
        )
        await self.show.send(context, await self._comparison(context, found))

    @on(presses.CompareWith)
    async def compare_with(self, context: Context, press: presses.CompareWith) -> None:
        found = await self.service.visit_game(learn_service.compare, context.visit, press.game)
        await self.show.redraw(
            context, await self._comparison(context, found, bool(press.with_coach))
        )

    async def _comparison(
        self, context: Context, found: Comparison, with_coach: bool = False
    ) -> Screen:
        if found.rival and not with_coach:
            return compare.compare(context.lang, found, None)
        played = await self.service.coach(reviews.play, found.board.game.state.deck)
        return compare.compare(context.lang, found, played.view())


def _mistake(review: Review, number: int) -> Move:
    if number >= len(review.mistakes):
        raise UnknownButton
    return review.mistakes[number]


async def setup(bot: Bot) -> None:
    await bot.add_cog(ReviewCog(bot.kit))
