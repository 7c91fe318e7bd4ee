"""/duel, its context menu, its buttons and its clock."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import tasks

from bot.client import Bot, Feature
from bot.engine import Action
from bot.service import DuelGame, RulesName, challenge, duel
from bot.ui.duel import abandoned
from bot.ui.duel_messages import DuelMessages
from bot.ui.ids import Press
from bot.ui.reply import Reply, now

SWEEP_SECONDS = 5
_LONGEST_GAP = 6 * SWEEP_SECONDS


class DuelCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.messages = DuelMessages(bot, bot.service)
        # Since when each shard could, without a break, have heard a press and saved it.
        self._listening_since: dict[int, int] = {}
        self._last_sweep = self._failures = 0

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Challenge to blackjack", callback=self.from_menu)
        menu.guild_only = True
        self.bot.tree.add_command(menu)
        self.desk.route(
            {
                Press.ACCEPT: self.accept,
                Press.DECLINE: self.call_off,
                Press.WITHDRAW: self.call_off,
                Press.HIT: partial(self.move, Action.HIT),
                Press.STAND: partial(self.move, Action.STAND),
                Press.HAND: self.my_hand,
                Press.REMATCH: self.rematch,
            }
        )
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @app_commands.command(name="duel")
    @app_commands.describe(
        opponent="Who to challenge. Pick me to play the dealer, or leave it out to ask anyone",
        rules="Classic (default), or Casino: soft aces, two cards to start, one face up",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        rules: RulesName = "Classic",
    ) -> None:
        """Challenge someone to blackjack, or bring back your duel's table"""
        await self._challenge(interaction, opponent, rules)

    async def from_menu(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self._challenge(interaction, member, "Classic")

    async def _challenge(
        self, interaction: discord.Interaction, opponent: discord.abc.User | None, rules: RulesName
    ) -> None:
        async with self.desk.answering(interaction) as reply:
            if not reply.guild_id:
                opponent = opponent or self.bot.user
            is_dealer = opponent == self.bot.user
            if opponent and not is_dealer and (opponent.bot or not reply.guild_id):
                await reply.tell(
                    "Other bots can't play. Pick a member, or pick me to duel the dealer."
                    if opponent.bot
                    else "Only I can play you here. Use `/duel` alone, or challenge in a server."
                )
                return
            wanted = DuelGame(
                id=interaction.id,
                guild_id=reply.guild_id,
                channel_id=interaction.channel_id or 0,
                player1=reply.user_id,
                player2=opponent.id if opponent else None,
                dealer_seat=2 if is_dealer else None,
                rules=rules,
                deadline=0,
            )
            game, ping = await self.service.run(challenge.issue, wanted, now())
            async with self.desk.turn(game.id):
                game = await self.service.run(duel.load, game.id)  # A move may have come between.
                await self.messages.post_table(reply, game, game.player2 if ping else None)

    async def accept(self, reply: Reply, duel_id: int) -> None:
        game = await self.service.run(
            challenge.accept, reply.guild_id, duel_id, reply.user_id, now()
        )
        await self._show(reply, duel_id, game)

    async def call_off(self, reply: Reply, duel_id: int) -> None:
        game = await self.service.run(challenge.call_off, duel_id, reply.user_id)
        await self._show(reply, duel_id, game)

    async def move(self, action: Action, reply: Reply, duel_id: int, version: int) -> None:
        game = await self.service.run(duel.play, duel_id, reply.user_id, version, action, now())
        await self._show(reply, duel_id, game)

    async def my_hand(self, reply: Reply, duel_id: int) -> None:
        game = await self.service.run(duel.load_dealt, duel_id, reply.user_id)
        await self.messages.bring_back_panel(reply, game)

    async def rematch(self, reply: Reply, duel_id: int) -> None:
        game = await self.service.run(
            challenge.rematch, reply.guild_id, duel_id, reply.user_id, reply.interaction.id, now()
        )
        await self._show(reply, duel_id, game)

    async def _show(self, reply: Reply, pressed_id: int, game: DuelGame) -> None:
        if game.id == pressed_id:
            await self.messages.answer_press(reply, pressed_id, game)
            return
        async with self.desk.turn(game.id):  # A rematch has its own turn, and may have moved on.
            game = await self.service.run(duel.load, game.id)
            await self.messages.answer_press(reply, pressed_id, game)

    @Feature.listener()
    async def on_duel_abandoned(self, game: DuelGame) -> None:
        with self.chore("Close a duel"):
            async with self.desk.turn(game.id):
                await self.messages.close(game, abandoned(game))

    @Feature.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._listening_since.pop(shard_id, None)

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        """End what is overdue, on the shards that this process can hear."""
        self.messages.drop_dead_tokens()
        moment, failures = now(), self.service.failures
        if moment - self._last_sweep > _LONGEST_GAP or failures != self._failures:
            self._listening_since.clear()
        self._failures = failures
        for shard in self.bot.live_shards:
            self._listening_since.setdefault(shard, moment)
        with self.chore("End overdue duels"):
            for game in await self.service.run(duel.overdue, moment):
                if since := self._listening_since.get(self.bot.shard_of(game.guild_id)):
                    async with self.desk.turn(game.id):
                        if changed := await self.service.run(duel.expire, game.id, moment, since):
                            await self.messages.update(changed)
        self._last_sweep = now()  # A long sweep is not a gap.


async def setup(bot: Bot) -> None:
    await bot.add_cog(DuelCog(bot))
