"""Challenge friends: the button on a result, and the public card that it posts."""

from dataclasses import replace
from functools import partial

from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.chat.failures import Failure, retry
from bot.chat.live.game import GameKind
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.markup import link_to
from bot.core.members import Member
from bot.core.parts import ON_FORGET, ON_SWITCH, ForgetOrder, Parts, Switching
from bot.core.screen import Address, Screen
from bot.features.challenge import presses, screens
from bot.features.challenge import service as challenges
from bot.features.challenge.model import CHALLENGE, ChallengeDenial
from bot.features.contests import service as contests
from bot.features.contests.store import give_time_back
from bot.features.solitaire import result_screens as result
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.board_screens import version_of
from bot.features.solitaire.boards import Boards
from bot.features.solitaire.model import Board, Posting, Status
from bot.features.solitaire.modes import MODES, RESULT_BUTTONS, Mode, RivalScore, WhenLate
from bot.features.solitaire.presses import PlaceInChallenge
from bot.language import translatable

CHALLENGE_MODE = Mode(
    CHALLENGE,
    translatable("A friend's challenge"),
    lambda lang: lang.say_as("history", "Challenge"),
    PlaceInChallenge,
    sets_records=False,  # Its maker could have told the cards.
    when_late=WhenLate.ENDS_UNSCORED,
    rival=RivalScore.TO_BEAT,
    news=screens.to_beat,
    adds=screens.outcome,
    on_finish=challenges.note_finish,
)


class ChallengeCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards
        kind = GameKind(challenges.advance, contests.set_address, contests.discard, screens.update)
        self.games.register(CHALLENGE, kind)

    @on(presses.ChallengeFriends)
    async def issue(self, context: Context, press: presses.ChallengeFriends) -> None:
        visit = context.visit
        board = await self.service.visit_game(challenges.offered, visit, press.game)
        if board.game.contest_id is None and (on_show := await self._cover(context, board)):
            link = link_to(visit.place_id if visit.is_server else None, *on_show[-1])
            await self.show.send(context, screens.still_on_show(context.lang, link))
            return
        board, challenge = await self.service.visit_game(challenges.issue, visit, press.game)
        if challenge is None:
            await self.boards.redraw(context, board)
            return
        await self.games.post(context, challenge)
        await self.boards.mark_used(context, board)

    @on(presses.TakeChallenge)
    async def take(self, context: Context, press: presses.TakeChallenge) -> None:
        visit = context.visit
        challenge = await self.service.visit_in_crowd(
            challenges.take, visit, press.challenge, visit
        )
        await self.games.answer(context, challenge)
        board, has_closed = challenge.board, challenge.contest.phase.has_ended
        if board is None or (has_closed and board.game.status is Status.PLAYING):
            raise Denied(ChallengeDenial.CHALLENGE_CLOSED)
        await self.boards.send(context, replace(board, owner=Member.of(visit)), private=True)

    async def _cover(self, context: Context, board: Board) -> list[Posting]:
        """Hide the cards wherever the game was played in public. Returns where that failed."""
        visit, game, pressed_id = context.visit, board.game, context.visit.public_message_id
        screen = result.result(context.lang, board, self.parts, is_covered=True)
        if pressed_id:
            game = game.shown_at(Posting(visit.channel_id, pressed_id))
        on_show = [
            shown
            for shown in game.shown_in
            if not (visit.has_bot and await self._edit(Address(game.place_id, *shown), screen))
        ]
        if pressed_id and pressed_id in (shown.message_id for shown in on_show):
            await self.show.redraw(context, screen, version_of(game))
            await self.service.visit_game(solitaire.note_covered, visit, game.id, pressed_id)
        return [shown for shown in on_show if shown.message_id != pressed_id]

    async def _edit(self, address: Address, screen: Screen) -> bool:
        """Whether the message now shows this screen, or is gone."""
        try:
            await retry(partial(self.api.edit_in_channel, address, screen), tries=3)
        except Failure as failure:
            return failure.is_gone
        return True


def add_parts(parts: Parts) -> None:
    parts.add(MODES, CHALLENGE_MODE)
    parts.add(RESULT_BUTTONS, screens.with_challenge_button)
    parts.add(ON_FORGET, challenges.leave_all, order=ForgetOrder.CONTESTS)
    parts.add(ON_SWITCH, Switching("challenge", when_back=partial(give_time_back, CHALLENGE)))


async def setup(bot: Bot) -> None:
    add_parts(bot.kit.parts)
    await bot.add_cog(ChallengeCog(bot.kit, bot.boards))
