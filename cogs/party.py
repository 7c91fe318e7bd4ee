"""/party, its public message and its boards."""

from functools import partial

import discord
from discord import app_commands

from bot.client import Bot
from bot.coach import reviews
from bot.engine import Deck
from bot.language import language_for, translatable
from bot.model.clocks import Timed
from bot.model.contests import ContestSnapshot, Phase
from bot.model.solitaires import Mode, Status
from bot.screens import errors, presses, scores
from bot.screens import party as screens
from bot.service import contests, parties, solitaire
from bot.transport.clock import now
from bot.transport.commands import PUBLIC
from bot.transport.context import Context, context_of
from bot.transport.press import UnknownButton
from bot.transport.screen import Update
from cogs.clock import ClockCog
from cogs.feature import with_company
from cogs.old import Old, link_from


class PartyCog(Old):
    def __init__(self, bot: Bot, clock: ClockCog) -> None:
        super().__init__(bot)
        self.clock = clock
        self.router.on(presses.CallParty, self.call_from_button)
        self.router.on(presses.Join, self.join)
        self.router.on(presses.Leave, self.leave)
        self.router.on(presses.DealNext, self.deal_next)
        self.router.on(presses.MyBoard, self.my_board)
        self.router.on(presses.PlaceInParty, self.place)
        self.router.on(presses.PartyAgain, self.play_again)
        clock.register(Timed.PARTY, self.advance)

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
        await self._post(context, party)

    async def call_from_button(self, context: Context, _: presses.CallParty) -> None:
        party = await self.service.visit(parties.call, context.visit, None, None)
        await self._post(context, party)

    async def play_again(self, context: Context, press: presses.PartyAgain) -> None:
        party = await self.service.visit_game(parties.play_again, context.visit, press.party)
        contest = party.contest
        if contest.id == context.visit.request_id:
            await self._post(context, party)
            return
        link = link_from(context, contest.channel_id, contest.message_id)
        await context.reply.tell(screens.joined_next(context.lang, link))
        self.live.keep_token(context, contest.id)
        self.live.publish(await self._update(party))

    async def join(self, context: Context, press: presses.Join) -> None:
        party = await self.service.visit_game(parties.join, context.visit, press.party)
        await self.live.answer(context, await self._update(party))

    async def leave(self, context: Context, press: presses.Leave) -> None:
        party = await self.service.visit_game(parties.leave, context.visit, press.party)
        await self.live.answer(context, await self._update(party))

    async def deal_next(self, context: Context, press: presses.DealNext) -> None:
        party = await self.service.visit_game(
            parties.deal_next, context.visit, press.party, press.after_round
        )
        await self.live.answer(context, await self._update(party))

    async def my_board(self, context: Context, press: presses.MyBoard) -> None:
        party = await self.service.visit_game(parties.sit_down, context.visit, press.party)
        update = await self._update(party)
        if context.is_on_private_message or context.visit.user_id not in update.private:
            await self.live.answer(context, update)
            return
        await self.live.acknowledge(context, update)
        await self.live.resend(context, update)

    async def place(self, context: Context, press: presses.PlaceInParty) -> None:
        if not context.is_on_private_message:
            raise UnknownButton
        board = await self.service.visit_game(
            solitaire.place, context.visit, press.game, press.version, press.slot
        )
        party_id = board.game.contest_id
        if party_id is None or board.game.mode is not Mode.PARTY:
            raise UnknownButton
        self.clock.advance_soon(Timed.PARTY, party_id)
        if board.has_just_ended:
            self.bot.figures.games[Mode.PARTY] += 1
        if board.game.status is Status.PLAYING:
            await self.live.answer_own(context, party_id, screens.board_frame(context.lang, board))
        else:
            await self._show_ended_board(context, party_id)
        if board.was_outdated:
            await context.reply.tell(errors.outdated(context.lang))

    async def _show_ended_board(self, context: Context, party_id: int) -> None:
        """The last player to finish ends the deal. Until then the scoreboard keeps its own pace."""
        party = await self.service.visit_game(parties.load, context.visit, party_id)
        update = await self._update(party)
        if party.contest.phase is Phase.PLAYING:
            await self.live.answer_own(context, party_id, update.private[context.visit.user_id])
        else:
            await self.live.answer(context, update)

    async def advance(self, party_id: int) -> None:
        if party := await self.service.run_behind(parties.advance, party_id, now()):
            self.live.publish(await self._update(party))

    async def _post(self, context: Context, party: ContestSnapshot) -> None:
        """Post the party's message, in place of any earlier one."""
        party_id, channel_id = party.contest.id, context.visit.channel_id
        update = await self._update(party)
        message_id = await self.post_game(context, update, contests.discard_unseen)
        if message_id is None:
            return
        before, party = await self.service.run(
            contests.move_message, party_id, channel_id, message_id
        )
        self.live.note_former(party_id, scores.address_of(before))
        self.live.publish(await self._update(party))

    async def _update(self, party: ContestSnapshot) -> Update:
        """The party's screens. A deal's par is worked out once, when the deal is revealed."""
        is_revealed = party.contest.phase in (Phase.REVEAL, Phase.OVER)
        if is_revealed and any(game.par is None for game in party.current.values()):
            par = party.par
            if par is None:
                par = await self.service.coach(reviews.par, Deck.parse(party.contest.deck))
            party = await self.service.run(parties.save_par, party, par)
        moved = partial(screens.moved, language_for(party.locale))
        return self.with_moved(screens.update(party), moved)
