"""Face-offs: what `/solitaire against:` posts, and the buttons of that card."""

from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.chat.live.game import GameKind
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.games import Kind
from bot.core.press import UnknownButton
from bot.features.contests import presses
from bot.features.contests import service as contests
from bot.features.contests.faceoff import screens
from bot.features.contests.faceoff import service as faceoffs
from bot.features.contests.faceoff.model import FaceOffSnapshot
from bot.features.contests.faceoff.offering import already_open, offer
from bot.features.contests.model import ContestDenial
from bot.features.league.boards import Boards


class FaceOffCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards
        kind = GameKind(
            faceoffs.advance,
            contests.set_address,
            faceoffs.discard,
            screens.update,
        )
        self.games.register(Kind.FACE_OFF, kind)

    @on(presses.PlayFaceOff)
    async def play(self, context: Context, press: presses.PlayFaceOff) -> None:
        face_off = await self.service.visit_game(faceoffs.play, context.visit, press.face_off)
        await self._redraw(context, face_off)
        if face_off.board:
            await self.boards.send(context, face_off.board, private=True)

    @on(presses.PlayFriend)
    async def play_friend(self, context: Context, _: presses.PlayFriend) -> None:
        if context.picked is None:
            raise UnknownButton
        await offer(self, context, context.picked, None)

    @on(presses.OpenFaceOff)
    async def open_board(self, context: Context, press: presses.OpenFaceOff) -> None:
        board = await self.service.visit_game(faceoffs.open_board, context.visit, press.face_off)
        await self.boards.send(context, board, private=True)

    @on(presses.DeclineFaceOff)
    async def decline(self, context: Context, press: presses.DeclineFaceOff) -> None:
        face_off = await self.service.visit_game(faceoffs.decline, context.visit, press.face_off)
        await self._redraw(context, face_off)
        if not face_off.contest.phase.has_ended:
            await self.show.tell(context, screens.committed(context.lang))

    @on(presses.FaceOffAgain)
    async def rematch(self, context: Context, press: presses.FaceOffAgain) -> None:
        face_off = await self.service.visit(faceoffs.rematch, context.visit, press.face_off)
        if face_off.needs_message:
            await self.games.post(context, face_off)
        else:
            await self.show.send(context, already_open(context, face_off.contest))

    async def _redraw(self, context: Context, face_off: FaceOffSnapshot) -> None:
        """Even a bystander's press brings the card up to date, as a group DM may need."""
        await self.games.answer(context, face_off)
        if not face_off.contest.phase.has_ended and context.visit.user_id not in face_off.entrants:
            raise Denied(ContestDenial.NOT_YOUR_FACE_OFF)


async def setup(bot: Bot) -> None:
    await bot.add_cog(FaceOffCog(bot.kit, Boards(bot.kit, bot.assessor)))
