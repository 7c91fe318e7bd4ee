"""Looking back at a game's mistakes."""

from bot.chat.cog import Feature, on
from bot.chat.context import Context
from bot.coach import reviews
from bot.coach.reviews import Move, Review
from bot.core.press import UnknownButton
from bot.features.learn import presses
from bot.features.learn import review_screens as screens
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


def _mistake(review: Review, number: int) -> Move:
    if number >= len(review.mistakes):
        raise UnknownButton
    return review.mistakes[number]
