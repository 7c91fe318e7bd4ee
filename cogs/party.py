"""/party, its public message and its boards."""

from functools import partial

import discord
from discord import app_commands

from bot.chat import errors
from bot.chat.cog import Feature, Kit, on, with_company
from bot.chat.context import Context, context_of
from bot.chat.live.game import GameKind
from bot.chat.router import PUBLIC
from bot.client import Bot
from bot.core.parts import DOORS, ON_FORGET, Door, ForgetOrder, Parts, Room
from bot.core.screen import Button, Style
from bot.features.contests import service as contests
from bot.features.contests.model import PARTY, ContestSnapshot, Phase
from bot.features.contests.screens import time_left
from bot.features.party import presses, screens
from bot.features.party import service as parties
from bot.features.party.model import Event, Leave, PartyBoard, SitDown, Start
from bot.features.solitaire.model import Status
from bot.features.solitaire.modes import MODES, Mode
from bot.language import Language, translatable

PARTY_MODE = Mode(
    PARTY,
    translatable("Deal {number} of {total}"),
    lambda lang: lang.say_as("history", "Party"),
    presses.PlaceInParty,
    may_quit=False,
    has_clock=True,
    news=time_left,
    on_par=contests.note_board,
)


class PartyCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        kind: GameKind[ContestSnapshot | PartyBoard] = GameKind(
            parties.advance,
            contests.set_address,
            parties.discard,
            partial(screens.update, kit.parts),
        )
        self.games.register(PARTY, kind)

    @app_commands.command(
        name="party",
        description=translatable("Play solitaire together: the same cards, against the clock"),
        extras=PUBLIC,
    )
    @app_commands.describe(
        deals=translatable("How many deals (default: 3)"),
        minutes=translatable("Minutes for each deal (default: 5)"),
    )
    @with_company
    async def call(
        self,
        interaction: discord.Interaction,
        deals: app_commands.Range[int, 1, 5] | None = None,
        minutes: app_commands.Range[int, 2, 15] | None = None,
    ) -> None:
        context = context_of(interaction)
        party = await self.service.visit(parties.call, context.visit, deals, minutes)
        await self.games.post(context, party)
        contest = party.contest
        if deals not in (None, contest.rounds) or minutes not in (None, contest.minutes):
            await self.show.tell(context, screens.options_unused(context.lang))

    @on(presses.CallParty)
    async def call_from_button(self, context: Context, _: presses.CallParty) -> None:
        party = await self.service.visit(parties.call, context.visit, None, None)
        await self.games.post(context, party)

    @on(presses.PartyAgain)
    async def play_again(self, context: Context, press: presses.PartyAgain) -> None:
        party = await self.service.visit(parties.play_again, context.visit, press.party)
        await self.games.post(context, party)

    @on(presses.Join)
    async def join(self, context: Context, press: presses.Join) -> None:
        party = await self._step(context, press.party, parties.joining(context.visit))
        if party.contest.phase is Phase.REVEAL and context.visit.user_id not in party.current:
            await self.games.reopen(context, party)  # It says when they will play.
        else:
            await self.games.answer(context, party)

    @on(presses.Leave)
    async def leave(self, context: Context, press: presses.Leave) -> None:
        party = await self._step(context, press.party, Leave(context.visit.user_id))
        await self.games.answer(context, party)

    @on(presses.DealNext)
    async def deal_next(self, context: Context, press: presses.DealNext) -> None:
        start = Start(context.visit.user_id, press.after_round)
        await self.games.answer(context, await self._step(context, press.party, start))

    @on(presses.MyBoard)
    async def my_board(self, context: Context, press: presses.MyBoard) -> None:
        party = await self._step(context, press.party, SitDown(context.visit.user_id))
        if context.is_on_private_message:
            await self.games.answer(context, party)
        else:
            await self.games.reopen(context, party)

    @on(presses.PlaceInParty)
    async def place(self, context: Context, press: presses.PlaceInParty) -> None:
        own = await self.service.visit_game(
            parties.place_card, context.visit, press.game, press.version, press.slot
        )
        if own.board.has_just_ended:
            self.metrics.games[PARTY] += 1
        if own.board.game.status is Status.PLAYING:
            await self.games.answer(context, own)
        else:  # The last player to finish ends the deal.
            await self.games.answer(context, await self._step(context, own.ref.id, None))
        if own.board.was_outdated:
            await self.show.tell(context, errors.outdated(context.lang))

    async def _step(self, context: Context, party_id: int, event: Event) -> ContestSnapshot:
        return await self.service.visit_in_crowd(parties.serve, context.visit, party_id, event)


def _party_button(lang: Language) -> Button:
    return Button(lang.say_as("button", "Party"), presses.CallParty(), Style.BLUE)


def add_parts(parts: Parts) -> None:
    parts.add(MODES, PARTY_MODE)
    parts.add(DOORS, Door(Room.MORE_HELP, _party_button, needs_company=True))
    parts.add(ON_FORGET, parties.leave_all, order=ForgetOrder.CONTESTS)


async def setup(bot: Bot) -> None:
    add_parts(bot.kit.parts)
    await bot.add_cog(PartyCog(bot.kit))
