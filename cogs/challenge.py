"""Challenge friends: the button on a result, and the public card that it posts."""

from bot.live.kinds import GameKind
from bot.live.kit import Kit
from bot.model.denials import Denied, Why
from bot.model.shared import Kind
from bot.model.solitaires import Status
from bot.screens import challenge as screens
from bot.screens import presses
from bot.service import challenges, contests
from bot.transport.context import Context
from cogs.boards import Boards
from cogs.feature import Feature, on


class ChallengeCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards
        kind = GameKind(challenges.advance, contests.move, contests.discard, screens.update)
        self.games.register(Kind.CHALLENGE, kind)

    @on(presses.ChallengeFriends)
    async def issue(self, context: Context, press: presses.ChallengeFriends) -> None:
        board, challenge = await self.service.visit_game(
            challenges.issue, context.visit, press.game
        )
        if challenge is None:
            await self.boards.redraw(context, board)
            return
        await self.games.post(context, challenge)
        await self.boards.mark_used(context, board)

    @on(presses.TakeChallenge)
    async def take(self, context: Context, press: presses.TakeChallenge) -> None:
        challenge = await self.service.visit_game(challenges.take, context.visit, press.challenge)
        await self.games.answer(context, challenge)
        game = challenge.current.get(context.visit.user_id)
        if game is None or (challenge.contest.phase.has_ended and game.status is Status.PLAYING):
            raise Denied(Why.CHALLENGE_CLOSED)
        await self.boards.send(context, challenge.board_of(game), private=True)
