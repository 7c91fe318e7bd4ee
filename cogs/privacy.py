"""/forget-me."""

import discord
from discord import app_commands

from bot.chat.cog import Feature, anywhere, on
from bot.chat.context import Context, context_of
from bot.chat.show import NotShown
from bot.client import Bot
from bot.core.press import UnknownButton
from bot.features.admin import presses, privacy
from bot.features.admin.screens import privacy as screens
from bot.features.league.season import service as seasons
from bot.language import translatable


class PrivacyCog(Feature):
    @app_commands.command(
        name="forget-me", description=translatable("Delete everything the bot has stored about you")
    )
    @anywhere
    async def ask(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        await self.show.send(context, screens.question(context.lang, context.visit.user_id))

    @on(presses.Forget)
    async def forget(self, context: Context, press: presses.Forget) -> None:
        if press.member != context.visit.user_id:
            raise UnknownButton
        now = context.visit.now
        while await self.service.run(seasons.close_one_for_member, press.member, now):
            pass  # One month at a time, so that a backlog is never one long transaction.
        await self.service.run(privacy.forget, press.member, now)
        self.service.visitors.clear()
        try:
            await self.show.redraw(context, screens.forgotten(context.lang))
        except NotShown:  # Its usual answer would say that nothing is lost.
            await self.show.send(context, screens.forgotten(context.lang))

    @on(presses.Keep)
    async def keep(self, context: Context, _: presses.Keep) -> None:
        await self.show.redraw(context, screens.kept(context.lang))


async def setup(bot: Bot) -> None:
    await bot.add_cog(PrivacyCog(bot.kit))
