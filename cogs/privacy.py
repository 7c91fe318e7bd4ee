"""/forget-me."""

import discord
from discord import ButtonStyle, app_commands

from bot.client import Bot, Feature
from bot.service import privacy
from bot.ui.ids import Press, UnknownButton
from bot.ui.reply import Reply, now
from bot.ui.screen import GREY, Button, Screen, note

_QUESTION = (
    "**Delete all your data?**\nYour games, scores, streaks and duel records go, in every server "
    "and in DMs. A duel you're playing is lost. This can't be undone, and it doesn't give you "
    "another try at today's deal."
)


class PrivacyCog(Feature):
    async def cog_load(self) -> None:
        self.desk.route({Press.FORGET: self.forget, Press.KEEP: self.keep})

    @app_commands.command(name="forget-me")
    async def ask(self, interaction: discord.Interaction) -> None:
        """Delete everything the bot has stored about you"""
        async with self.desk.answering(interaction, private=True) as reply:
            delete = Button("Delete my data", Press.FORGET.id(reply.user_id), ButtonStyle.danger)
            await reply.send(
                Screen([_QUESTION, [Button("Keep it", Press.KEEP.id()), delete]], GREY)
            )

    async def forget(self, reply: Reply, user_id: int) -> None:
        if user_id != reply.user_id:
            raise UnknownButton
        for duel in await self.service.run(privacy.forget, user_id, now()):
            self.bot.dispatch("duel_abandoned", duel)
        await reply.edit(note("Done. Your data is deleted. You're welcome back any time."))

    async def keep(self, reply: Reply) -> None:
        await reply.edit(note("Cancelled. Use `/forget-me` if you change your mind."))


async def setup(bot: Bot) -> None:
    await bot.add_cog(PrivacyCog(bot))
