"""Showing a solitaire game of any mode, in whatever state it is."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.chat import errors
from bot.chat.cog import Kit
from bot.chat.context import Context
from bot.chat.options import Given, Option
from bot.chat.show import NotShown
from bot.core.denials import Denied
from bot.core.parts import PartList
from bot.db.database import Unavailable
from bot.features.solitaire import result_screens as result
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from bot.features.solitaire.board_screens import version_of
from bot.features.solitaire.model import Board, Posting, SolitaireGame

COACH_WAIT = 0.7  # Seconds. Past this a result is shown at once, and par follows in an edit.
# Further options of /solitaire. If one is given, its function answers in place of a free game.
START_OPTIONS: PartList[tuple[Option, Callable[[Context, Given], Awaitable[None]]]] = PartList()

Assessing = asyncio.Task[SolitaireGame] | None


class Boards:
    def __init__(self, kit: Kit, assessor: Assessor) -> None:
        self._service, self._show, self.assessor = kit.service, kit.show, assessor
        self._parts = kit.parts

    async def send(
        self, context: Context, board: Board, *, private: bool, notice: str = ""
    ) -> None:
        board, assessing = await self.assessed(context, board)
        screen = result.current(context.lang, board, self._parts, notice, is_public=not private)
        if message_id := await self._show.send(context, screen, private=private):
            visit, game = context.visit, board.game
            if game.is_unseen or not private:
                public = None if private else Posting(visit.channel_id, message_id)
                await self._service.run(solitaire.note_shown, game.id, public, visit.now)
            await self._add_par(context, message_id, assessing, is_public=not private)

    async def redraw(self, context: Context, board: Board) -> None:
        pressed = context.reply.pressed
        assert pressed
        board, assessing = await self.assessed(context, board)
        screen = result.current(context.lang, board, self._parts, is_public=not pressed.is_private)
        await self._show.redraw(context, screen, version_of(board.game))
        with suppress(Denied, Unavailable):  # The press itself was saved and shown.
            await self._catch_up(context, board)
        if board.was_outdated:
            await self._show.tell(context, errors.outdated(context.lang))
        await self._add_par(context, pressed.id, assessing, is_public=not pressed.is_private)

    async def redraw_if_outdated(self, context: Context, board: Board, version: int) -> bool:
        """True if the game has moved on since the pressed button was drawn."""
        if board.game.awaits(version):
            return False
        await self.redraw(context, replace(board, was_outdated=True))
        return True

    async def mark_used(self, context: Context, board: Board) -> None:
        """Redraw a result whose button has just posted. If it is out of reach, that is no loss."""
        with suppress(NotShown):
            await self.redraw(context, board)

    async def assessed(self, context: Context, board: Board) -> tuple[Board, Assessing]:
        """The board with the coach's figures if they come quickly, or else the work on them."""
        if not board.game.needs_assessing:
            return board, None
        assessing = asyncio.create_task(self.assessor.assess(board.game, context.visit.now))
        await asyncio.wait([assessing], timeout=COACH_WAIT)
        if not assessing.done():
            return board, assessing
        return replace(board, game=assessing.result()), None

    async def _catch_up(self, context: Context, shown: Board) -> None:
        """During a deploy, a slow edit can cover a later move that the other process has shown."""
        visit, is_public = context.visit, not context.is_on_private_message
        while not self._service.gate.is_alone_since(visit.now):
            board = await self._service.run(solitaire.load, visit, shown.game.id)
            if version_of(board.game) <= version_of(shown.game):
                return
            screen = result.current(context.lang, board, self._parts, is_public=is_public)
            await self._show.redraw(context, screen, version_of(board.game))
            shown = board

    async def _add_par(
        self, context: Context, message_id: int, assessing: Assessing, *, is_public: bool
    ) -> None:
        if assessing is None or (game := await assessing).needs_assessing:
            return
        board = await self._service.visit_game(solitaire.load, context.visit, game.id)
        screen = result.result(context.lang, board, self._parts, is_public=is_public)
        self._show.amend(message_id, screen, version_of(board.game))
