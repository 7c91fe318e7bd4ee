"""/puzzle."""

import random

import discord
from discord import app_commands

from bot.chat import errors
from bot.chat.cog import Feature, anywhere, on
from bot.chat.context import Context, context_of
from bot.coach import puzzles as coach
from bot.coach.puzzles import Puzzle
from bot.core.screen import Screen
from bot.engine.board import DISCARDS
from bot.features.learn import presses
from bot.features.learn import puzzle_screens as screens
from bot.features.learn import service as puzzles
from bot.features.learn.model import Position, RunSnapshot
from bot.language import translatable


class PuzzleCog(Feature):
    @app_commands.command(
        name="puzzle", description=translatable("One board, one card: find the best slot")
    )
    @anywhere
    async def open(self, interaction: discord.Interaction) -> None:
        await self.open_from_button(context_of(interaction), presses.OpenPuzzle())

    @on(presses.OpenPuzzle)
    async def open_from_button(self, context: Context, _: presses.OpenPuzzle) -> None:
        snapshot = await self._unanswered(context)
        await self.show.send(context, await self._screen(context, snapshot))

    @on(presses.NextPuzzle)
    async def next_puzzle(self, context: Context, _: presses.NextPuzzle) -> None:
        await self._redraw(context, await self._unanswered(context))

    @on(presses.PickInPuzzle)
    async def pick(self, context: Context, press: presses.PickInPuzzle) -> None:
        snapshot = await self.service.visit(puzzles.answer, context.visit, press.puzzle, press.slot)
        await self._redraw(context, snapshot)
        if snapshot.was_outdated:
            await self.show.tell(context, errors.outdated(context.lang))

    async def _unanswered(self, context: Context) -> RunSnapshot:
        """The puzzle that is waiting for the member, posed now if need be."""
        snapshot = await self.service.visit(puzzles.current, context.visit)
        if not snapshot.needs_puzzle:
            return snapshot
        if position := snapshot.own_mistake:
            if puzzle := await self.service.coach(coach.puzzle_at, position.state):
                return await self.service.visit(puzzles.pose, context.visit, position, puzzle.right)
            await self.service.run(puzzles.drop_mistake, position)
        level, last = snapshot.next_level, snapshot.run
        allow_discard = level > 0 and last is not None and last.right[-1] not in DISCARDS
        fresh = await self.service.coach(
            coach.generate, level, random.Random(), allow_discard=allow_discard
        )
        position = Position(str(fresh.game.deck), fresh.game.moves)
        return await self.service.visit(puzzles.pose, context.visit, position, fresh.right)

    async def _redraw(self, context: Context, snapshot: RunSnapshot) -> None:
        assert snapshot.run
        screen = await self._screen(context, snapshot)
        await self.show.redraw(context, screen, screens.version_of(snapshot.run))

    async def _screen(self, context: Context, snapshot: RunSnapshot) -> Screen:
        run = snapshot.run
        assert run
        if run.picked is None:
            return screens.question(context.lang, run, snapshot.as_text)
        puzzle = Puzzle(run.position.state, run.right)
        solution = await self.service.coach(coach.solution, puzzle, run.picked)
        return screens.answer(context.lang, run, solution, snapshot.as_text)
