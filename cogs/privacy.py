"""/forget-me."""

import discord
from discord import app_commands

from bot.client import Bot
from bot.language import translatable
from bot.model.clocks import Timed
from bot.screens import duel, presses
from bot.screens import privacy as screens
from bot.service import privacy
from bot.transport.context import Context, context_of
from bot.transport.press import UnknownButton
from cogs.clock import ClockCog
from cogs.feature import anywhere
from cogs.old import Old


class PrivacyCog(Old):
    def __init__(self, bot: Bot, clock: ClockCog) -> None:
        super().__init__(bot)
        self.clock = clock
        self.router.on(presses.Forget, self.forget)
        self.router.on(presses.Keep, self.keep)

    @app_commands.command(
        name="forget-me", description=translatable("Delete everything the bot has stored about you")
    )
    @anywhere
    async def ask(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        await self.show.send(
            context, screens.question(context.lang, context.visit.user_id), private=True
        )

    async def forget(self, context: Context, press: presses.Forget) -> None:
        if press.member != context.visit.user_id:
            raise UnknownButton
        departure = await self.service.run(privacy.forget, press.member, context.visit.now)
        self.service.visitors.clear()
        for snapshot in departure.duels:
            self.live.publish(duel.abandoned(snapshot))
        for contest in departure.contests:
            self.clock.advance_now(Timed(contest.mode), contest.id)
        await self.show.redraw(context, screens.forgotten(context.lang))

    async def keep(self, context: Context, _: presses.Keep) -> None:
        await self.show.redraw(context, screens.kept(context.lang))
