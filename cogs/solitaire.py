"""/solitaire, the buttons of boards and results, and working out par behind them."""

from dataclasses import replace

from bot.chat import clock
from bot.chat.cog import PRIVATE_OPTION, TEXT_OPTION, Feature, Kit, anywhere, on
from bot.chat.context import Context
from bot.chat.options import Given, Option, SlashCommand, slash_command
from bot.chat.router import PUBLIC
from bot.client import Bot
from bot.coach import reviews
from bot.core.owed import Debt, Later, NotDone
from bot.core.parts import ON_TIDY, Parts
from bot.core.screen import Screen
from bot.features.solitaire import board_screens as screens
from bot.features.solitaire import presses, tries
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.boards import START_OPTIONS, Boards
from bot.features.solitaire.compare_screens import compare
from bot.features.solitaire.model import ASSESSING, PAR_OWED, Comparison, Status
from bot.features.solitaire.widgets import solitaire_rules
from bot.language import translatable

_BATCH, _BETWEEN_BATCHES = 25, 15  # Games and seconds: about a sixth of one core.


class SolitaireCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards, self.assessor = boards, boards.assessor
        self.owed.register(ASSESSING, self.assess_old_games, is_chore=True)
        self.owed.register(PAR_OWED, self.add_par)
        self.assessor.on_put_off = self._assess_soon

    def built_commands(self) -> list[SlashCommand]:
        return [self.start]

    @property
    def start(self) -> SlashCommand:
        options = [option for option, _ in self.parts.of(START_OPTIONS)]
        options += [Option("text", bool, TEXT_OPTION), Option("private", bool, PRIVATE_OPTION)]
        description = translatable("Play Blackjack Solitaire, or resume your game")
        return anywhere(slash_command("solitaire", description, options, self._start, PUBLIC))

    async def _start(self, context: Context, given: Given) -> None:
        for option, start_instead in self.parts.of(START_OPTIONS):
            if option.name in given:
                await start_instead(context, given)
                return
        board, is_private = await self.service.visit(
            solitaire.start, context.visit, given.get("text"), given.get("private")
        )
        await self.boards.send(context, board, private=is_private)

    @on(presses.StartSolitaire)
    async def start_from_button(self, context: Context, _: presses.StartSolitaire) -> None:
        await self._start(context, {})

    @on(presses.PlaceCard, presses.PlaceInChallenge)
    async def place(self, context: Context, press: presses.PlaceCard) -> None:
        board = await self.service.visit_game(
            solitaire.place_card, context.visit, press.game, press.version, press.slot
        )
        if board.has_just_ended:
            self.metrics.games[board.game.mode.name] += 1
        await self.boards.redraw(context, board)

    @on(presses.AskToQuit)
    async def ask_to_quit(self, context: Context, press: presses.AskToQuit) -> None:
        board = await self.service.visit_game(solitaire.load, context.visit, press.game)
        if await self.boards.redraw_if_outdated(context, board, press.version):
            return
        screen = screens.quit_question(context.lang, board)
        await self.show.redraw(context, screen, screens.version_of(board.game))

    @on(presses.Quit)
    async def quit(self, context: Context, press: presses.Quit) -> None:
        board = await self.service.visit_game(
            solitaire.give_up, context.visit, press.game, press.version
        )
        await self.boards.redraw(context, board)

    @on(presses.ShowBoard)
    async def show_board(self, context: Context, press: presses.ShowBoard) -> None:
        board = await self.service.visit_game(solitaire.load, context.visit, press.game)
        await self.boards.redraw(context, board)

    @on(presses.PlayAgain)
    async def play_again(self, context: Context, press: presses.PlayAgain) -> None:
        last, board = await self.service.visit_game(solitaire.play_again, context.visit, press.game)
        if board.game.is_private and not context.is_on_private_message:
            await self.boards.send(context, board, private=True)
        elif board.game.status is Status.PLAYING and last.status.was_played_out:
            await self.boards.redraw(context, replace(board, follows=last.id))
        else:
            await self.boards.redraw(context, board)

    @on(presses.SolitaireRules)
    async def rules(self, context: Context, _: presses.SolitaireRules) -> None:
        await self.show.send(context, solitaire_rules(context.lang, self.parts))

    @on(presses.Compare)
    async def compare(self, context: Context, press: presses.Compare) -> None:
        found = await self.service.visit_game(solitaire.compare, context.visit, press.game)
        await self.show.send(context, await self._comparison(context, found))

    @on(presses.CompareInContest)
    async def compare_in_contest(self, context: Context, press: presses.CompareInContest) -> None:
        found = await self.service.visit(
            solitaire.compare_in_contest, context.visit, press.contest, press.round
        )
        await self.show.send(context, await self._comparison(context, found))

    @on(presses.CompareWith)
    async def compare_with(self, context: Context, press: presses.CompareWith) -> None:
        found = await self.service.visit_game(solitaire.compare, context.visit, press.game)
        screen = await self._comparison(context, found, bool(press.with_coach))
        await self.show.redraw(context, screen)

    async def _comparison(
        self, context: Context, found: Comparison, with_coach: bool = False
    ) -> Screen:
        if found.rival and not with_coach:
            return compare(context.lang, found, None)
        played = await self.service.coach(reviews.play, found.board.game.state.deck)
        return compare(context.lang, found, played.view())

    async def assess_old_games(self, _: Debt) -> Later:
        if await self.assessor.catch_up(clock.now(), _BATCH):
            return Later(clock.now() + _BETWEEN_BATCHES)
        return Later.on_the_hour(clock.now())

    async def add_par(self, debt: Debt) -> None:
        """For boards that a contest's end has scored, which no request is about to show."""
        if not await self.assessor.add_par(debt.subject, clock.now()):
            raise NotDone
        self._assess_soon()  # The other boards' moves are judged in the background.

    def _assess_soon(self) -> None:
        self.owed.ask_for(ASSESSING, clock.now() + _BETWEEN_BATCHES)


def add_parts(parts: Parts) -> None:
    parts.add(ON_TIDY, tries.drop_old_tries)


async def setup(bot: Bot) -> None:
    add_parts(bot.kit.parts)
    await bot.add_cog(SolitaireCog(bot.kit, bot.boards))
