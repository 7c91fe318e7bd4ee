"""Challenge friends: the button on a result, and the public card that it posts."""

from bot.client import Bot
from bot.model.clocks import Timed
from bot.model.denials import Denied, Why
from bot.screens import challenge as screens
from bot.screens import presses
from bot.service import challenges, contests
from bot.transport.clock import now
from bot.transport.context import Context
from cogs.boards import Boards
from cogs.clock import ClockCog
from cogs.old import Old


class ChallengeCog(Old):
    def __init__(self, bot: Bot, boards: Boards, clock: ClockCog) -> None:
        super().__init__(bot)
        self.boards = boards
        self.router.on(presses.ChallengeFriends, self.issue)
        self.router.on(presses.TakeChallenge, self.take)
        clock.register(Timed.CHALLENGE, self.advance)

    async def issue(self, context: Context, press: presses.ChallengeFriends) -> None:
        board, challenge = await self.service.visit_game(
            challenges.issue, context.visit, press.game
        )
        if challenge is None:
            await self.boards.redraw(context, board)
            return
        update = screens.update(challenge)
        if message_id := await self.post_game(context, update, contests.discard_unseen):
            _, challenge = await self.service.run(
                contests.move_message, update.game_id, context.visit.channel_id, message_id
            )
            self.live.publish(screens.update(challenge))
        await self.boards.mark_used(context, board)

    async def take(self, context: Context, press: presses.TakeChallenge) -> None:
        """Redrawing the card first gives a token for it, which is all there is without the bot."""
        challenge, board = await self.service.visit_game(
            challenges.take, context.visit, press.challenge
        )
        await self.live.acknowledge(context, screens.update(challenge))
        if board is None:
            raise Denied(Why.CHALLENGE_CLOSED)
        await self.boards.send(context, board, private=True)

    async def advance(self, challenge_id: int) -> None:
        if challenge := await self.service.run_behind(challenges.advance, challenge_id, now()):
            self.live.publish(screens.update(challenge))
