"""/daily, and its Share and Play buttons."""

import discord
from discord import app_commands

from bot.client import Bot, Feature
from bot.service import daily
from bot.ui import boards, results
from bot.ui.ids import Press, UnknownButton
from bot.ui.reply import Reply, now


class DailyCog(Feature):
    async def cog_load(self) -> None:
        self.desk.route({Press.DAILY: self.play, Press.SHARE: self.share})

    @app_commands.command(name="daily")
    @app_commands.describe(text="Show the board as text, for screen readers")
    @app_commands.guild_only()
    async def start(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        """Play today's deal: the same cards for the whole server, one try each"""
        async with self.desk.answering(interaction, private=True) as reply:
            await self.play(reply, as_text=text)

    async def play(self, reply: Reply, *, as_text: bool | None = None) -> None:
        if not reply.guild_id:
            raise UnknownButton
        game = await self.service.run(
            daily.start, reply.interaction.id, reply.guild_id, reply.user_id, now(), as_text
        )
        await boards.show(self.service, reply, game, new=True)

    async def share(self, reply: Reply, game_id: int) -> None:
        game, standing = await self.service.run(
            daily.claim_share, game_id, reply.user_id, reply.interaction.id, now()
        )
        card = results.share_card(await self.service.with_par(game), standing)
        if not await reply.send(card, private=False) and not reply.beaten:
            await self.service.run(daily.release_share, game)
            await reply.tell("I couldn't post here. Press **Share** again, or in another channel.")


async def setup(bot: Bot) -> None:
    await bot.add_cog(DailyCog(bot))
