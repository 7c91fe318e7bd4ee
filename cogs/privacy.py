"""/forget-me."""

import discord
from discord import app_commands

from bot.language import translatable
from bot.model.shared import Kind
from bot.screens import presses
from bot.screens import privacy as screens
from bot.service import privacy, seasons
from bot.transport.context import Context, context_of
from bot.transport.press import UnknownButton
from bot.transport.show import NotShown
from cogs.champions import take_back
from cogs.feature import Feature, anywhere, on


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
        departure = await self.service.run(privacy.forget, press.member, now)
        self.service.visitors.clear()
        for snapshot in departure.duels:
            self.games.publish(snapshot)
        for contest in departure.contests:
            self.games.refresh(Kind(contest.mode), contest.id)
        for card_id in departure.daily_cards:
            self.games.refresh(Kind.DAILY_CARD, card_id)
        self.tasks.start(take_back(self.rest, departure.roles))
        try:
            await self.show.redraw(context, screens.forgotten(context.lang))
        except NotShown:  # Its usual answer would say that nothing is lost.
            await self.show.send(context, screens.forgotten(context.lang))

    @on(presses.Keep)
    async def keep(self, context: Context, _: presses.Keep) -> None:
        await self.show.redraw(context, screens.kept(context.lang))
