"""Help while learning to play: the lessons, the best advice, and hints."""

from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.coach import hints
from bot.core.press import UnknownButton
from bot.features.learn import hint_screens, presses, service
from bot.features.learn import lesson_screens as lessons
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.board_screens import version_of
from bot.features.solitaire.boards import Boards
from bot.features.solitaire.store import open_daily


class LessonsCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards

    @on(presses.Tips)
    async def tips(self, context: Context, _: presses.Tips) -> None:
        await self.show.send(context, lessons.tips(context.lang))

    @on(presses.Learn)
    async def learn(self, context: Context, _: presses.Learn) -> None:
        as_text = await self._wants_text(context, 0)
        await self.show.send(context, lessons.lesson(context.lang, 0, as_text))

    @on(presses.ShowLesson)
    async def show_lesson(self, context: Context, press: presses.ShowLesson) -> None:
        as_text = await self._wants_text(context, press.lesson)
        await self.show.redraw(context, lessons.lesson(context.lang, press.lesson, as_text))

    @on(presses.PickInLesson)
    async def pick(self, context: Context, press: presses.PickInLesson) -> None:
        as_text = await self._wants_text(context, press.lesson)
        if press.slot in lessons.LESSONS[press.lesson].right:
            visit = context.visit
            daily = await self.service.run(open_daily, visit.place_id, visit.user_id)
            daily_id = daily.id if daily else None
            screen = lessons.solved(context.lang, press.lesson, press.slot, as_text, daily_id)
        else:
            screen = lessons.lesson(context.lang, press.lesson, as_text, missed=True)
        await self.show.redraw(context, screen)

    @on(presses.WarnOfHint)
    async def warn_of_hint(self, context: Context, press: presses.WarnOfHint) -> None:
        board = await self.service.visit_game(service.load_for_hint, context.visit, press.game)
        if await self.boards.redraw_if_outdated(context, board, press.version):
            return
        screen = hint_screens.hint_warning(context.lang, board)
        await self.show.redraw(context, screen, version_of(board.game))

    @on(presses.Hint)
    async def hint(self, context: Context, press: presses.Hint) -> None:
        board = await self.service.visit_game(service.load_for_hint, context.visit, press.game)
        if await self.boards.redraw_if_outdated(context, board, press.version):
            return
        advice = await self.service.coach(hints.hint, board.game.view)
        board = await self.service.visit_game(
            service.take_hint, context.visit, press.game, press.version
        )
        if await self.boards.redraw_if_outdated(context, board, press.version):
            return
        screen = hint_screens.hinted(context.lang, board, advice)
        await self.show.redraw(context, screen, version_of(board.game))

    async def _wants_text(self, context: Context, lesson: int) -> bool:
        if lesson >= len(lessons.LESSONS):
            raise UnknownButton
        return (await self.service.visit(solitaire.player, context.visit)).as_text
