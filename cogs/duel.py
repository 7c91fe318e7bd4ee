"""/duel, its context menu and its buttons."""

import discord
from discord import app_commands

from bot.chat import errors
from bot.chat.cog import Feature, Kit, anywhere, on
from bot.chat.context import Context, context_of
from bot.chat.live.game import GameKind
from bot.chat.router import PUBLIC
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.parts import ON_FORGET, ON_TIDY, ForgetOrder, Parts
from bot.core.press import UnknownButton
from bot.core.visit import BOT_DM
from bot.features.duel import invitations, presses, runs, screens
from bot.features.duel import service as duels
from bot.features.duel.invitation_screens import someone_is_next, terms_changed
from bot.features.duel.invitations import Invitation
from bot.features.duel.matches import Move
from bot.features.duel.model import DUEL, DuelDenial, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import LENGTHS, RULE_SETS, RuleSet, Terms, rule_set_named
from bot.features.duel.store import drop_abandoned
from bot.features.duel.words import duel_rules
from bot.language import translatable

_MOVES = {presses.Hit: Move.HIT, presses.Stand: Move.STAND, presses.HitTo12: Move.HIT_TO_12}


class DuelCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        kind = GameKind(
            duels.advance, duels.set_address, duels.discard, screens.update, self._after_change
        )
        self.games.register(DUEL, kind)

    def built_commands(self) -> list[app_commands.ContextMenu]:
        menu = app_commands.ContextMenu(
            name="Challenge to blackjack", callback=self.from_menu, extras=PUBLIC
        )
        return [anywhere(menu)]

    @app_commands.command(
        name="duel",
        description=translatable("Invite someone to blackjack, or bring back your duel"),
        extras=PUBLIC,
    )
    @app_commands.describe(
        opponent=translatable(
            "Who to invite. Pick me to play the dealer, or leave it out to ask anyone"
        ),
        rules=translatable("Which rules to play by"),
        first_to=translatable("Play a match: how many hands win it"),
    )
    @app_commands.choices(rules=[app_commands.Choice(name=r.name, value=r.name) for r in RULE_SETS])
    @anywhere
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        rules: str | None = None,
        first_to: app_commands.Range[int, 1, 5] | None = None,
    ) -> None:
        rule_set = rule_set_named(rules) if rules else None
        await self._invite(context_of(interaction), opponent, rule_set, first_to)

    async def from_menu(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self._invite(context_of(interaction), member)

    @on(presses.DuelDealer)
    async def duel_dealer(self, context: Context, _: presses.DuelDealer) -> None:
        await self._issue(context, Invitation(self.presence.bot_id, is_dealer=True))

    @on(presses.DealerInstead)
    async def dealer_instead(self, context: Context, press: presses.DealerInstead) -> None:
        terms = _terms_of(press.rules, press.first_to)
        wanted = Invitation(self.presence.bot_id, True, terms.rule_set, terms.first_to)
        await self._issue(context, wanted)

    @on(presses.InviteToDuel)
    async def invite_from_button(self, context: Context, press: presses.InviteToDuel) -> None:
        is_dealer = press.friend == self.presence.bot_id
        await self._issue(context, Invitation(press.friend, is_dealer))

    async def _invite(
        self,
        context: Context,
        opponent: discord.User | None,
        rule_set: RuleSet | None = None,
        first_to: int | None = None,
    ) -> None:
        bot_id, is_alone = self.presence.bot_id, context.visit.place_id == BOT_DM
        is_dealer = opponent.id == bot_id if opponent else is_alone
        if not is_dealer and opponent and opponent.bot:
            raise Denied(DuelDenial.INVITED_BOT)
        if not is_dealer and is_alone:
            raise Denied(DuelDenial.ONLY_THE_DEALER)
        opponent_id = bot_id if is_dealer else opponent.id if opponent else None
        await self._issue(context, Invitation(opponent_id, is_dealer, rule_set, first_to))

    async def _issue(self, context: Context, wanted: Invitation) -> None:
        visit = context.visit
        snapshot = await self.service.visit(invitations.issue, visit, wanted)
        duel = snapshot.duel
        has_panel = duel.status is DuelStatus.PLAYING and not duel.dealer_seat
        # Posting the table again would push the other player's panel off their screen.
        if not has_panel and not visit.is_muted:
            await self.games.post(context, snapshot)
        if has_panel or visit.is_muted:
            await self.games.reopen(context, snapshot)
        if wanted.rule_set not in (None, duel.rule_set) or wanted.first_to not in (
            None,
            duel.first_to,
        ):
            await self.show.tell(context, screens.options_unused(context.lang))

    @on(presses.ChallengeWinner)
    async def challenge_winner(self, context: Context, press: presses.ChallengeWinner) -> None:
        found = await self.service.visit(invitations.challenge_winner, context.visit, press.duel)
        if found.duel.player1 == context.visit.user_id:
            await self.games.post(context, found)
        else:
            await self.show.tell(context, someone_is_next(context.lang, found))

    @on(presses.ChangeTerms)
    async def change_terms(self, context: Context, press: presses.ChangeTerms) -> None:
        terms = _terms_of(press.rules, press.first_to)
        duel = await self.service.visit_game(
            invitations.change_terms, context.visit, press.duel, terms
        )
        await self.games.answer(context, duel)

    @on(presses.Accept, presses.AcceptChanged)
    async def accept(self, context: Context, press: presses.Accept | presses.AcceptChanged) -> None:
        changes = press.changes if isinstance(press, presses.AcceptChanged) else 0
        found = await self.service.visit_game(
            invitations.accept, context.visit, press.duel, changes
        )
        await self.games.answer(context, found)
        if found.was_outdated:
            await self.show.tell(context, terms_changed(context.lang, found.duel))

    @on(presses.TryRules)
    async def try_rules(self, context: Context, press: presses.TryRules) -> None:
        duel = await self.service.visit_game(
            invitations.rematch, context.visit, press.duel, _terms_of(press.rules).rule_set
        )
        await self.games.answer(context, duel)

    @on(presses.Decline, presses.Withdraw)
    async def turn_down(self, context: Context, press: presses.Decline | presses.Withdraw) -> None:
        duel = await self.service.visit_game(invitations.turn_down, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.Hit, presses.Stand, presses.HitTo12)
    async def move(
        self, context: Context, press: presses.Hit | presses.Stand | presses.HitTo12
    ) -> None:
        duel = await self.service.visit_game(
            duels.play, context.visit, press.duel, press.version, _MOVES[type(press)]
        )
        await self._answer(context, duel)

    @on(presses.AskToResign)
    async def ask_to_resign(self, context: Context, press: presses.AskToResign) -> None:
        duel = await self.service.visit_game(duels.ask_to_resign, context.visit, press.duel)
        await self._answer(context, duel)

    @on(presses.Resign)
    async def resign(self, context: Context, press: presses.Resign) -> None:
        duel = await self.service.visit_game(duels.resign, context.visit, press.duel)
        await self._answer(context, duel)

    @on(presses.Rematch)
    async def rematch(self, context: Context, press: presses.Rematch) -> None:
        duel = await self.service.visit_game(invitations.rematch, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.RefuseRematch, presses.WithdrawRematch)
    async def refuse_rematch(self, context: Context, press: presses.RefuseRematch) -> None:
        duel = await self.service.visit_game(invitations.refuse_rematch, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.Refresh)
    async def refresh(self, context: Context, press: presses.Refresh) -> None:
        duel = await self.service.visit_game(duels.load_dealt, context.visit, press.duel)
        await self.games.answer(context, duel)

    @on(presses.MyHand)
    async def my_hand(self, context: Context, press: presses.MyHand) -> None:
        duel = await self.service.visit_game(duels.load_dealt, context.visit, press.duel)
        await self.games.reopen(context, duel)

    @on(presses.DuelRules)
    async def rules(self, context: Context, _: presses.DuelRules) -> None:
        await self.show.send(context, duel_rules(context.lang))

    async def _answer(self, context: Context, duel: DuelSnapshot) -> None:
        await self.games.answer(context, duel)
        if duel.was_outdated:
            await self.show.tell(context, errors.outdated(context.lang))

    def _after_change(self, duel: DuelSnapshot) -> None:
        if duel.has_just_ended:
            self.metrics.games["duel"] += 1


def _terms_of(position: int, first_to: int = 1) -> Terms:
    if position >= len(RULE_SETS) or first_to not in LENGTHS:
        raise UnknownButton
    return Terms(RULE_SETS[position], first_to)


def add_parts(parts: Parts) -> None:
    parts.add(ON_FORGET, duels.leave_all, order=ForgetOrder.GAMES_FOR_TWO)
    parts.add(ON_TIDY, drop_abandoned)
    parts.add(ON_TIDY, runs.drop_ended)


async def setup(bot: Bot) -> None:
    add_parts(bot.kit.parts)
    await bot.add_cog(DuelCog(bot.kit))
