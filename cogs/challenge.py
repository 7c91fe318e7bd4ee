"""Challenge friends: the button on a result, and the public card that it posts."""

from dataclasses import replace
from functools import partial

from bot.live.kinds import GameKind
from bot.live.kit import Kit
from bot.model.denials import Denied, Why
from bot.model.people import Member
from bot.model.shared import Kind
from bot.model.solitaires import Board, Posting, Status
from bot.screens import challenge as screens
from bot.screens import presses, result
from bot.screens.markup import link_to
from bot.service import challenges, contests
from bot.transport.context import Context
from bot.transport.failures import Failure, persist
from bot.transport.screen import Address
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
        visit = context.visit
        board = await self.service.visit_game(challenges.offered, visit, press.game)
        on_show = await self._cover_other_copies(context, board)
        if on_show and context.is_on_private_message:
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
            raise Denied(Why.CHALLENGE_CLOSED)
        await self.boards.send(context, replace(board, owner=Member.of(visit)), private=True)

    async def _cover_other_copies(self, context: Context, board: Board) -> list[Posting]:
        """Hide the cards wherever else the game was played in public. Returns where that failed."""
        visit, game = context.visit, board.game
        if game.contest_id:
            return []
        others = game.shown_apart_from(visit.public_message_id)
        if not visit.has_bot:
            return list(others)
        covered = replace(board, game=replace(game, contest_id=visit.request_id))
        screen, on_show = result.result(context.lang, covered, is_public=True), []
        for shown in others:
            edit = partial(self.rest.edit_in_channel, Address(game.place_id, *shown), screen)
            try:
                await persist(edit, tries=3)
            except Failure as failure:
                on_show += [] if failure.is_gone else [shown]
        return on_show
