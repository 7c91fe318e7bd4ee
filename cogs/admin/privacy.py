"""/forget-me."""

import discord
from discord import app_commands

from bot.chat.cog import Feature, anywhere, on
from bot.chat.context import Context, context_of
from bot.chat.show import NotShown
from bot.core.parts import BEFORE_FORGET
from bot.core.press import UnknownButton
from bot.features.admin import presses, privacy, screens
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
        for step in self.parts.with_switched_off().of(BEFORE_FORGET):
            while await self.service.run(step, press.member, context.visit.now):
                pass
        await self.service.run(privacy.forget, press.member, context.visit.now)
        self.service.visitors.clear()
        try:
            await self.show.redraw(context, screens.forgotten(context.lang))
        except NotShown:  # Its usual answer would say that nothing is lost.
            await self.show.send(context, screens.forgotten(context.lang))

    @on(presses.Keep)
    async def keep(self, context: Context, _: presses.Keep) -> None:
        await self.show.redraw(context, screens.kept(context.lang))
