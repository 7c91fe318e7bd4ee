"""/help, and the Rules button."""

import discord
from discord import app_commands

from bot.client import Bot, Feature
from bot.ui import guide
from bot.ui.ids import Press
from bot.ui.reply import Reply


class HelpCog(Feature):
    async def cog_load(self) -> None:
        self.desk.route({Press.RULES: self.rules})

    @app_commands.command()
    async def help(self, interaction: discord.Interaction) -> None:
        """How to play both games"""
        async with self.desk.answering(interaction, private=True) as reply:
            await reply.send(guide.HELP)

    async def rules(self, reply: Reply) -> None:
        await reply.send(guide.RULES)


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot))
