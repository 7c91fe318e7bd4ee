"""/solitaire, and the buttons of every solitaire board."""

from contextlib import nullcontext

import discord
from discord import app_commands

from bot.client import Bot, Feature
from bot.coach import hints, reviews
from bot.service import Denied, Why, solitaire
from bot.ui import boards, results
from bot.ui.ids import Press
from bot.ui.reply import Reply, now
from bot.ui.solitaire import playing


class SolitaireCog(Feature):
    async def cog_load(self) -> None:
        self.desk.route(
            {
                Press.PLACE: self.place,
                Press.HINT: self.hint,
                Press.ASK_QUIT: self.ask_to_quit,
                Press.QUIT: self.quit,
                Press.SHOW: self.show,
                Press.AGAIN: self.play_again,
                Press.REVIEW: self.review,
            }
        )

    @app_commands.command(name="solitaire")
    @app_commands.describe(text="Show the board as text, for screen readers")
    async def start(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        """Play Blackjack Solitaire, or resume your game"""
        async with self.desk.answering(interaction) as reply:
            game = await self.service.run(
                solitaire.start, interaction.id, reply.guild_id, reply.user_id, text
            )
            await boards.show(self.service, reply, game, new=True)

    async def place(self, reply: Reply, game_id: int, version: int, slot: int) -> None:
        game = await self.service.run(solitaire.place, game_id, reply.user_id, version, slot, now())
        await boards.show(self.service, reply, game)

    async def hint(self, reply: Reply, game_id: int, version: int) -> None:
        game = await self.service.run(solitaire.load, game_id, reply.user_id)
        if solitaire.awaits(game, version):
            # Marked only once there is advice to show, and before it is shown.
            advice = await self.service.coach(hints.hint, game.state.view())
            game = await self.service.run(solitaire.mark_hinted, game_id, reply.user_id, version)
            if solitaire.awaits(game, version):
                await reply.edit(playing(game, advice))
                return
        await boards.show(self.service, reply, game)

    async def ask_to_quit(self, reply: Reply, game_id: int, version: int) -> None:
        game = await self.service.run(solitaire.load, game_id, reply.user_id)
        if solitaire.awaits(game, version):
            await reply.edit(playing(game, quitting=True))
        else:
            await boards.show(self.service, reply, game)

    async def quit(self, reply: Reply, game_id: int, version: int) -> None:
        game = await self.service.run(solitaire.give_up, game_id, reply.user_id, version)
        await boards.show(self.service, reply, game)

    async def show(self, reply: Reply, game_id: int) -> None:
        game = await self.service.run(solitaire.load, game_id, reply.user_id)
        await boards.show(self.service, reply, game)

    async def play_again(self, reply: Reply, game_id: int) -> None:
        new_id = reply.interaction.id
        game = await self.service.run(solitaire.play_again, game_id, reply.user_id, new_id)
        # From here on it is the new game's turn that keeps answers in order.
        async with self.desk.turn(game.id) if game.id != game_id else nullcontext():
            await self.show(reply, game.id)

    async def review(self, reply: Reply, game_id: int) -> None:
        game = await self.service.run(solitaire.load, game_id, reply.user_id)
        if game.score is None:
            raise Denied(Why.NOT_FINISHED)
        verdict = await self.service.coach(reviews.review, game.state)
        await reply.send(results.review(await self.service.with_par(game), verdict))


async def setup(bot: Bot) -> None:
    await bot.add_cog(SolitaireCog(bot))
