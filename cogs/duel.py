"""/duel, its context menu and its buttons."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.client import Bot
from bot.engine import Action
from bot.language import language_for, translatable
from bot.model.clocks import Timed
from bot.model.denials import Denied, Why
from bot.model.duels import DuelSnapshot, DuelStatus, RuleSet
from bot.screens import duel as screens
from bot.screens import errors, presses
from bot.service import duels, invitations
from bot.service.invitations import Invitation
from bot.transport.clock import now
from bot.transport.commands import PUBLIC
from bot.transport.context import Context, context_of
from bot.transport.failures import Failure, persist
from bot.transport.screen import Update
from bot.visit import BOT_DM
from cogs.clock import ClockCog
from cogs.feature import anywhere
from cogs.old import Old, link_from
from cogs.options import RULE_CHOICES

log = logging.getLogger(__name__)


class DuelCog(Old):
    def __init__(self, bot: Bot, clock: ClockCog) -> None:
        super().__init__(bot)
        self.clock = clock
        menu = app_commands.ContextMenu(
            name="Challenge to blackjack", callback=self.from_menu, extras=PUBLIC
        )
        bot.tree.add_command(anywhere(menu))
        self.router.on(presses.DuelDealer, self.duel_dealer)
        self.router.on(presses.Accept, self.accept)
        self.router.on(presses.Decline, self.turn_down)
        self.router.on(presses.Withdraw, self.turn_down)
        self.router.on(presses.Hit, self.move)
        self.router.on(presses.Stand, self.move)
        self.router.on(presses.MyHand, self.my_hand)
        self.router.on(presses.Refresh, self.refresh)
        self.router.on(presses.Resign, self.resign)
        self.router.on(presses.Rematch, self.rematch)
        clock.register(Timed.DUEL, self.advance)

    @app_commands.command(
        name="duel",
        description=translatable("Challenge someone to blackjack, or bring back your duel"),
        extras=PUBLIC,
    )
    @app_commands.describe(
        opponent=translatable(
            "Who to challenge. Pick me to play the dealer, or leave it out to ask anyone"
        ),
        rules=translatable("Classic, or Casino: soft aces, two cards to start, one face up"),
    )
    @app_commands.choices(rules=RULE_CHOICES)
    @anywhere
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        rules: str | None = None,
    ) -> None:
        await self._invite(context_of(interaction), opponent, RuleSet(rules) if rules else None)

    async def from_menu(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self._invite(context_of(interaction), member, None)

    async def duel_dealer(self, context: Context, _: presses.DuelDealer) -> None:
        await self._invite(context, self.bot.user, None)

    async def _invite(
        self, context: Context, opponent: discord.abc.User | None, rule_set: RuleSet | None
    ) -> None:
        visit = context.visit
        wanted = self._invitation(context, opponent, rule_set)
        snapshot = await self.service.visit(invitations.issue, visit, wanted)
        duel = snapshot.duel
        is_busy = duel.status is DuelStatus.PLAYING and duel.id != visit.request_id
        # A table is posted again only where the other player is looking.
        keeps_table = is_busy and (opponent is not None or duel.channel_id != visit.channel_id)
        if not keeps_table and not visit.is_muted:
            snapshot = await self._post_table(context, snapshot)
        # An invitation that was accepted while it was being posted has had its panels sent.
        if duel.status is not DuelStatus.PLAYING and not visit.is_muted:
            self.live.publish(self._update(snapshot))
            return
        notice = ""
        if is_busy:
            link = link_from(context, snapshot.duel.channel_id, snapshot.duel.message_id)
            notice = screens.already_playing(context.lang, link)
        await self.live.resend(context, self._update(snapshot, visit.user_id, notice))

    def _invitation(
        self, context: Context, opponent: discord.abc.User | None, rule_set: RuleSet | None
    ) -> Invitation:
        assert self.bot.user
        is_alone = context.visit.place_id == BOT_DM
        if (opponent is None and is_alone) or (opponent and opponent.id == self.bot.user.id):
            return Invitation(self.bot.user.id, is_dealer=True, rule_set=rule_set)
        if opponent and opponent.bot:
            raise Denied(Why.INVITED_BOT)
        if is_alone:
            raise Denied(Why.ONLY_THE_DEALER)
        return Invitation(opponent.id if opponent else None, rule_set=rule_set)

    async def _post_table(self, context: Context, snapshot: DuelSnapshot) -> DuelSnapshot:
        """Post the invitation or the table, in place of any earlier one."""
        update, channel_id = self._update(snapshot), context.visit.channel_id
        message_id = await self.post_game(context, update, duels.discard_unseen)
        if message_id is None:
            return snapshot
        before, snapshot = await self.service.run(
            duels.move_table, update.game_id, channel_id, message_id
        )
        self.live.hand_over(update.game_id, before.id)
        self.live.note_former(before.id, screens.address_of(before))
        return snapshot

    async def accept(self, context: Context, press: presses.Accept) -> None:
        snapshot = await self.service.visit_game(invitations.accept, context.visit, press.duel)
        await self._answer(context, press.duel, snapshot)

    async def turn_down(self, context: Context, press: presses.Decline | presses.Withdraw) -> None:
        snapshot = await self.service.visit_game(invitations.turn_down, context.visit, press.duel)
        await self._answer(context, press.duel, snapshot)

    async def move(self, context: Context, press: presses.Hit | presses.Stand) -> None:
        action = Action.HIT if isinstance(press, presses.Hit) else Action.STAND
        snapshot = await self.service.visit_game(
            duels.play, context.visit, press.duel, press.version, action
        )
        await self._answer(context, press.duel, snapshot)

    async def resign(self, context: Context, press: presses.Resign) -> None:
        snapshot = await self.service.visit_game(duels.resign, context.visit, press.duel)
        await self._answer(context, press.duel, snapshot)

    async def rematch(self, context: Context, press: presses.Rematch) -> None:
        snapshot = await self.service.visit_game(invitations.rematch, context.visit, press.duel)
        await self._answer(context, press.duel, snapshot)

    async def refresh(self, context: Context, press: presses.Refresh) -> None:
        snapshot = await self.service.visit_game(duels.look, context.visit, press.duel)
        notice = screens.checked(context.lang, context.visit.now)
        await self._answer(context, press.duel, snapshot, notice)

    async def my_hand(self, context: Context, press: presses.MyHand) -> None:
        snapshot = await self.service.visit_game(duels.look, context.visit, press.duel)
        update = self._update(snapshot)
        self.live.hand_over(press.duel, update.game_id)
        await self.live.acknowledge(context, update)
        await self.live.resend(context, update)

    async def _answer(
        self, context: Context, pressed_duel: int, snapshot: DuelSnapshot, notice: str = ""
    ) -> None:
        """The duel in the snapshot may be the pressed one's rematch."""
        self.live.hand_over(pressed_duel, snapshot.duel.id)
        for duel_id in snapshot.closed:
            self.clock.advance_now(Timed.DUEL, duel_id)
        await self.live.answer(context, self._update(snapshot, context.visit.user_id, notice))
        self._see_to_the_result(snapshot)
        if snapshot.ping:
            await context.reply.follow_up(screens.begun(snapshot), private=False)
        if snapshot.was_outdated:
            await context.reply.tell(errors.outdated(context.lang))

    async def advance(self, duel_id: int) -> None:
        if snapshot := await self.service.run_behind(duels.advance, duel_id, now()):
            self.live.publish(self._update(snapshot))
            self._see_to_the_result(snapshot)

    def _update(self, snapshot: DuelSnapshot, asker: int | None = None, notice: str = "") -> Update:
        moved = partial(screens.moved, language_for(snapshot.locale))
        return self.with_moved(screens.update(snapshot, asker, notice), moved)

    def _see_to_the_result(self, snapshot: DuelSnapshot) -> None:
        if snapshot.has_just_ended:
            self.bot.figures.games["duel"] += 1
            self.bot.tasks.start(self._post_result_if_table_is_gone(snapshot))

    async def _post_result_if_table_is_gone(self, snapshot: DuelSnapshot) -> None:
        duel = snapshot.duel
        if not await self.live.is_gone(duel.id):
            return
        screen = screens.table(language_for(snapshot.locale), snapshot)
        try:
            message_id = await persist(
                lambda: self.bot.rest.post_in_channel(duel.channel_id, screen, f"duel{duel.id}"),
                tries=6,
            )
        except Failure as failure:
            log.info("Could not post the result of duel %s (%s).", duel.id, failure)
            return
        with self.timed_work("Noting a duel's table"):
            await self.service.run(duels.move_table, duel.id, duel.channel_id, message_id)
