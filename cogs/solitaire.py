"""/solitaire, and the buttons of every board but a party's."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.cog import PRIVATE_OPTION, TEXT_OPTION, Feature, Kit, anywhere, on
from bot.chat.context import Context, Picked, context_of
from bot.chat.router import PUBLIC
from bot.client import Bot
from bot.coach import hints
from bot.core.denials import Denied
from bot.features.contests import presses as contests_presses
from bot.features.contests.faceoff import offering as faceoffs
from bot.features.contests.model import ContestDenial
from bot.features.league.boards import Boards
from bot.features.league.daily import service as daily
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import presses
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.model import Board, Status
from bot.features.solitaire.screens import board as screens
from bot.language import translatable


class SolitaireCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards

    @app_commands.command(
        name="solitaire",
        description=translatable("Play Blackjack Solitaire, or resume your game"),
        extras=PUBLIC,
    )
    @app_commands.describe(
        against=translatable("Start a face-off: you and a friend each play the same cards"),
        text=TEXT_OPTION,
        private=PRIVATE_OPTION,
    )
    @anywhere
    async def start(
        self,
        interaction: discord.Interaction,
        against: discord.User | None = None,
        text: bool | None = None,
        private: bool | None = None,
    ) -> None:
        context = context_of(interaction)
        if against and private:
            raise Denied(ContestDenial.FACE_OFF_IS_PUBLIC)
        if against:
            await faceoffs.offer(self, context, Picked(against.id, against.bot), text)
            return
        board, is_private = await self.service.visit(solitaire.start, context.visit, text, private)
        await self.boards.send(context, board, private=is_private)

    @on(presses.StartSolitaire)
    async def start_from_button(self, context: Context, _: presses.StartSolitaire) -> None:
        board, is_private = await self.service.visit(solitaire.start, context.visit)
        await self.boards.send(context, board, private=is_private)

    @on(presses.PlaceCard, contests_presses.PlaceInChallenge)
    async def place(self, context: Context, press: presses.PlaceCard) -> None:
        board = await self.service.visit_game(
            daily.place_card, context.visit, press.game, press.version, press.slot
        )
        if board.has_just_ended:
            self.metrics.games[board.game.mode] += 1
        await self.boards.redraw(context, board)

    @on(learn_presses.WarnOfHint)
    async def warn_of_hint(self, context: Context, press: learn_presses.WarnOfHint) -> None:
        board = await self.service.visit_game(solitaire.load_for_hint, context.visit, press.game)
        if await self._redraw_if_outdated(context, board, press.version):
            return
        screen = screens.hint_warning(context.lang, board)
        await self.show.redraw(context, screen, screens.version_of(board.game))

    @on(learn_presses.Hint)
    async def hint(self, context: Context, press: learn_presses.Hint) -> None:
        board = await self.service.visit_game(solitaire.load_for_hint, context.visit, press.game)
        if await self._redraw_if_outdated(context, board, press.version):
            return
        advice = await self.service.coach(hints.hint, board.game.view)
        board = await self.service.visit_game(
            solitaire.take_hint, context.visit, press.game, press.version
        )
        if await self._redraw_if_outdated(context, board, press.version):
            return
        screen = screens.hinted(context.lang, board, advice)
        await self.show.redraw(context, screen, screens.version_of(board.game))

    @on(presses.AskToQuit)
    async def ask_to_quit(self, context: Context, press: presses.AskToQuit) -> None:
        board = await self.service.visit_game(daily.load, context.visit, press.game)
        if await self._redraw_if_outdated(context, board, press.version):
            return
        screen = screens.quit_question(context.lang, board)
        await self.show.redraw(context, screen, screens.version_of(board.game))

    @on(presses.Quit)
    async def quit(self, context: Context, press: presses.Quit) -> None:
        board = await self.service.visit_game(
            daily.give_up, context.visit, press.game, press.version
        )
        await self.boards.redraw(context, board)

    @on(presses.ShowBoard)
    async def show_board(self, context: Context, press: presses.ShowBoard) -> None:
        board = await self.service.visit_game(daily.load, context.visit, press.game)
        await self.boards.redraw(context, board)

    @on(presses.PlayAgain)
    async def play_again(self, context: Context, press: presses.PlayAgain) -> None:
        last, board = await self.service.visit_game(solitaire.play_again, context.visit, press.game)
        if board.game.is_private and not context.is_on_private_message:
            await self.boards.send(context, board, private=True)
            return
        if board.game.status is not Status.PLAYING or not last.status.was_played_out:
            await self.boards.redraw(context, board)
            return
        screen = screens.playing(context.lang, board, after=last.id)
        await self.show.redraw(context, screen, screens.version_of(board.game))

    async def _redraw_if_outdated(self, context: Context, board: Board, version: int) -> bool:
        if board.game.awaits(version):
            return False
        await self.boards.redraw(context, replace(board, was_outdated=True))
        return True


async def setup(bot: Bot) -> None:
    await bot.add_cog(SolitaireCog(bot.kit, Boards(bot.kit, bot.assessor)))
