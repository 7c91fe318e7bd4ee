"""/cup, and the buttons of its card and its rounds."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import clock, permissions
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.chat.failures import Failure
from bot.chat.live.game import GameKind
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.owed import Debt, Later, NotDone
from bot.core.parts import ON_FORGET, UPCOMING, ForgetOrder, Parts
from bot.core.places import Place
from bot.core.problems import Problem
from bot.db.database import Transaction
from bot.features.admin.model import ON_RANKING, Drawn, Panel
from bot.features.admin.presses import Page
from bot.features.admin.roll_call import RollCall
from bot.features.admin.service import check_manager
from bot.features.admin.setup import SECTIONS, Section, Setup
from bot.features.contests.model import Phase
from bot.features.contests.service import note_board
from bot.features.cup import presses, screens, service, store
from bot.features.cup.model import CUP, CUP_CLOCK, CUP_PAIR, WEEK, CupDenial, CupSnapshot, Downtime
from bot.features.faceoff import service as faceoffs
from bot.features.records.model import STATS, StatLines, Subject
from bot.features.solitaire.boards import Boards
from bot.features.solitaire.modes import MODES, Mode, RivalScore
from bot.features.solitaire.presses import PlaceInChallenge
from bot.language import Language, translatable

_HOURS = 24
_DAY = 24 * 3600


CUP_MODE = Mode(  # Its cup completes a late board, since it may yet give time back.
    CUP_PAIR,
    translatable("Cup, against {name}"),
    lambda lang: lang.say_as("history", "Cup"),
    PlaceInChallenge,
    may_quit=False,
    rival=RivalScore.SECRET,
    is_knockout=True,
    news=screens.news,
    adds=screens.outcome,
    on_seen=note_board,
    on_finish=faceoffs.note_finish,
)


class CupCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards, self.uptime, self.roll_call = boards, kit.uptime, RollCall(kit)
        self.setup = Setup(kit)
        kind = GameKind(service.advance, service.set_address, service.discard, screens.update)
        self.games.register(CUP, kind)
        self.owed.register(CUP_CLOCK, self.keep_time)
        self.owed.register(CUP_PAIR, self.note_move)

    @app_commands.command(description=translatable("Run a knockout cup of solitaire face-offs"))
    @app_commands.describe(
        name=translatable("What the cup is called"),
        signup=translatable("Hours to sign up (default: 24)"),
        round=translatable("Hours for each round (default: 24)"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @in_servers
    @installed_by_server
    async def cup(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, 32] | None = None,
        signup: app_commands.Range[int, 1, 72] | None = None,
        round: app_commands.Range[int, 1, 72] | None = None,
    ) -> None:
        context = context_of(interaction)
        check_manager(context.visit)
        await self._check_channel(context)
        found = await self.service.visit(
            service.open_cup, context.visit, name or "", signup or _HOURS, round or _HOURS
        )
        await self.games.post(context, found)
        if found.cup.id != context.visit.request_id and (name or signup or round):
            await self.show.tell(context, screens.options_unused(context.lang))

    @on(presses.JoinCup)
    async def join(self, context: Context, press: presses.JoinCup) -> None:
        found = await self.service.visit_game(service.join, context.visit, press.cup)
        await self.games.answer(context, found)

    @on(presses.LeaveCup)
    async def leave(self, context: Context, press: presses.LeaveCup) -> None:
        found = await self.service.visit_game(
            service.leave, context.visit, press.cup, is_sure=False
        )
        if found.cup.phase is Phase.LOBBY:
            await self.games.answer(context, found)
        else:
            await self.show.send(context, screens.leave_question(context.lang, press.cup))

    @on(presses.QuitCup)
    async def quit(self, context: Context, press: presses.QuitCup) -> None:
        await self.service.visit_game(service.leave, context.visit, press.cup, is_sure=True)
        await self.show.redraw(context, screens.left(context.lang))

    @on(presses.StartCup)
    async def start(self, context: Context, press: presses.StartCup) -> None:
        check_manager(context.visit)
        found = await self.service.visit_game(service.start, context.visit, press.cup)
        await self.games.answer(context, found)

    @on(presses.AskToCancel)
    async def ask_to_cancel(self, context: Context, press: presses.AskToCancel) -> None:
        check_manager(context.visit)
        await self.show.send(context, screens.cancel_question(context.lang, press.cup))

    @on(presses.CancelCup)
    async def cancel(self, context: Context, press: presses.CancelCup) -> None:
        check_manager(context.visit)
        found = await self.service.visit_game(service.cancel, context.visit, press.cup)
        await self.show.redraw(context, screens.cancelled(context.lang, found))

    @on(presses.PlayRound)
    async def play(self, context: Context, press: presses.PlayRound) -> None:
        board = await self.service.visit_game(service.play, context.visit, press.cup)
        await self.boards.send(context, board, private=True)

    async def keep_time(self, debt: Debt) -> Later | None:
        """While this fails, the cup's clock stands still."""
        found = await self.service.run_behind(service.live, debt.subject)
        if found is None:
            return None
        outcome = await self._obstacle(found) or await self._run_clock(found, debt)
        if not isinstance(outcome, NotDone):
            return outcome
        give_up_at = (debt.failing_since or clock.now()) + WEEK
        if outcome.problem is None or clock.now() < give_up_at:
            raise replace(outcome, deadline=give_up_at)
        await self.service.run_behind(service.give_up, debt.subject, clock.now())
        return None

    async def _obstacle(self, found: CupSnapshot) -> NotDone | None:
        """What keeps the cup's players from playing now."""
        server, channel_id = self.presence.server(found.cup.place_id), found.cup.channel_id
        if server is None:
            return NotDone(Problem.NO_BOT, channel_id)
        if server.unavailable or not await self.uptime.check():
            return NotDone()
        try:
            problem = await permissions.problem_posting(self.api, None, server, channel_id)
        except Failure:
            return NotDone()
        return NotDone(problem, channel_id) if problem else None

    async def _run_clock(self, found: CupSnapshot, debt: Debt) -> Later | NotDone | None:
        cup, now = found.cup, clock.now()
        is_new_day = now // _DAY != cup.checked_at // _DAY
        if is_new_day or now >= cup.deadline or found.awaits_crowning:
            with suppress(Failure):
                await self.roll_call.ask_for(cup.place_id, found.still_in)
        lost = None if debt.failing_since else self.uptime.lost_since(cup.checked_at)
        downtime = Downtime(lost, self.uptime.back_at)
        return await self.service.run_behind(service.keep_time, cup.id, now, downtime)

    async def settings_part(self, context: Context, panel: Panel, page: Page) -> Drawn:
        if page is not Page.MAIN:
            return Drawn()
        lost_in = await self.service.run(store.lost_in, panel.place.id, panel.now - WEEK)
        problems = [debt.problem for debt in panel.failing if debt.kind == CUP_CLOCK]
        return Drawn(
            warning=screens.warning(context.lang, lost_in, Problem.CHANNEL_GONE in problems)
        )

    async def _check_channel(self, context: Context) -> None:
        problem = await self.setup.why_not_post(context, context.visit.channel_id)
        if problem is Problem.NO_BOT:
            raise Denied(CupDenial.NEEDS_THE_BOT)
        if problem:
            raise Denied(CupDenial.CANNOT_POST)

    async def note_move(self, debt: Debt) -> None:
        await self.service.run(service.note_move, debt.subject, debt.place_id, clock.now())


def _stats(tx: Transaction, subject: Subject) -> StatLines:
    cups = subject.titles("cup_wins")
    won = subject.lang.plural("**{count} cup won**", "**{count} cups won**", cups)
    return StatLines(titles=[f"🏆 {won}"] if cups else [])


def _upcoming(tx: Transaction, place: Place, now: int, lang: Language) -> str:
    cup = store.running_in(tx, place.id)
    return screens.in_a_line(lang, *cup) if cup else ""


def add_parts(parts: Parts) -> None:
    parts.add(UPCOMING, _upcoming)
    parts.add(MODES, CUP_MODE)
    parts.add(STATS, _stats, order=20)
    parts.add(ON_RANKING, service.note_ranking, order=20)
    parts.add(ON_FORGET, service.note_leaving, order=ForgetOrder.TOURNAMENTS)


async def setup(bot: Bot) -> None:
    cog = CupCog(bot.kit, bot.boards)
    add_parts(bot.kit.parts)
    bot.kit.parts.add(SECTIONS, Section(cog.settings_part))
    await bot.add_cog(cog)
