"""/duel, its context menu and its buttons."""

import discord
from discord import app_commands

from bot.engine import Action
from bot.language import translatable
from bot.live.kinds import GameKind
from bot.live.kit import Kit
from bot.model.denials import Denied, Why
from bot.model.duels import DuelSnapshot, DuelStatus, RuleSet
from bot.model.shared import Kind
from bot.screens import duel as screens
from bot.screens import errors, presses
from bot.service import duels, invitations
from bot.service.invitations import Invitation
from bot.transport.commands import PUBLIC
from bot.transport.context import Context, context_of
from bot.visit import BOT_DM
from cogs.feature import Feature, anywhere, on
from cogs.options import RULE_CHOICES


class DuelCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        kind = GameKind(duels.advance, duels.move, duels.discard, screens.update, self._see_to)
        self.games.register(Kind.DUEL, kind)
        menu = app_commands.ContextMenu(
            name="Challenge to blackjack", callback=self.from_menu, extras=PUBLIC
        )
        self.context_menus = [anywhere(menu)]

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

    @on(presses.DuelDealer)
    async def duel_dealer(self, context: Context, _: presses.DuelDealer) -> None:
        await self._issue(context, Invitation(self.presence.bot_id, is_dealer=True))

    async def _invite(
        self, context: Context, opponent: discord.User | None, rule_set: RuleSet | None
    ) -> None:
        bot_id, is_alone = self.presence.bot_id, context.visit.place_id == BOT_DM
        if (opponent is None and is_alone) or (opponent and opponent.id == bot_id):
            await self._issue(context, Invitation(bot_id, is_dealer=True, rule_set=rule_set))
        elif opponent and opponent.bot:
            raise Denied(Why.INVITED_BOT)
        elif is_alone:
            raise Denied(Why.ONLY_THE_DEALER)
        else:
            await self._issue(
                context, Invitation(opponent.id if opponent else None, rule_set=rule_set)
            )

    async def _issue(self, context: Context, wanted: Invitation) -> None:
        visit = context.visit
        snapshot = await self.service.visit(invitations.issue, visit, wanted)
        duel = snapshot.duel
        is_under_way = duel.status is DuelStatus.PLAYING and duel.id != visit.request_id
        # A table is posted again only where the other player is looking.
        stays = is_under_way and (wanted.opponent_id or duel.channel_id != visit.channel_id)
        if not stays and not visit.is_muted:
            await self.games.post(context, snapshot)
        if is_under_way or visit.is_muted:
            await self.games.reopen(context, snapshot)

    @on(presses.Accept)
    async def accept(self, context: Context, press: presses.Accept) -> None:
        duel = await self.service.visit_game(invitations.accept, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.Decline, presses.Withdraw)
    async def turn_down(self, context: Context, press: presses.Decline | presses.Withdraw) -> None:
        duel = await self.service.visit_game(invitations.turn_down, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.Hit, presses.Stand)
    async def move(self, context: Context, press: presses.Hit | presses.Stand) -> None:
        action = Action.HIT if isinstance(press, presses.Hit) else Action.STAND
        duel = await self.service.visit_game(
            duels.play, context.visit, press.duel, press.version, action
        )
        await self._answer(context, duel)

    @on(presses.Resign)
    async def resign(self, context: Context, press: presses.Resign) -> None:
        duel = await self.service.visit_game(duels.resign, context.visit, press.duel)
        await self._answer(context, duel)

    @on(presses.Rematch)
    async def rematch(self, context: Context, press: presses.Rematch) -> None:
        duel = await self.service.visit_game(invitations.rematch, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.Refresh)
    async def refresh(self, context: Context, press: presses.Refresh) -> None:
        duel = await self.service.visit_game(duels.look, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.MyHand)
    async def my_hand(self, context: Context, press: presses.MyHand) -> None:
        duel = await self.service.visit_game(duels.look, context.visit, press.duel)
        await self.games.reopen(context, duel)

    async def _answer(self, context: Context, duel: DuelSnapshot) -> None:
        await self.games.answer(context, duel)
        if duel.was_outdated:
            await self.show.tell(context, errors.outdated(context.lang))

    def _see_to(self, duel: DuelSnapshot) -> None:
        if duel.has_just_ended:
            self.figures.games["duel"] += 1
        for closed_id in duel.closed:
            self.games.refresh(Kind.DUEL, closed_id)
