"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot.client import Bot, Feature
from bot.service import standings
from bot.service.standings import Period
from bot.ui import records
from bot.ui.ids import Press, UnknownButton
from bot.ui.reply import Reply, now
from bot.ui.screen import Screen

_TABLES = ("Today", "This week", "All time", "Duels")
_MOST_PAGES = 1_000_000


class RecordsCog(Feature):
    async def cog_load(self) -> None:
        self.desk.route({Press.TABLE: self.turn_to, Press.PAGE: self.turn_to})

    @app_commands.command()
    @app_commands.describe(table="Which table to show (default: today)")
    @app_commands.choices(
        table=[app_commands.Choice(name=_TABLES[period], value=int(period)) for period in Period]
    )
    @app_commands.guild_only()
    async def leaderboard(self, interaction: discord.Interaction, table: int = 0) -> None:
        """This server's rankings for daily deals and duels"""
        async with self.desk.answering(interaction) as reply:
            await reply.send(await self._page(reply, Period(table), 0))

    async def turn_to(self, reply: Reply, owner_id: int, period: int, page: int = 0) -> None:
        """The member who asked turns the page. Anyone else gets a private copy of their own."""
        if period not in list(Period) or page > _MOST_PAGES:
            raise UnknownButton
        screen = await self._page(reply, Period(period), page)
        await (reply.edit if reply.user_id == owner_id else reply.send)(screen)

    async def _page(self, reply: Reply, period: Period, page: int) -> Screen:
        board = await self.service.run(
            standings.leaderboard, reply.guild_id, reply.user_id, period, page, now()
        )
        return records.leaderboard(board, reply.user_id)

    @app_commands.command()
    @app_commands.describe(member="Whose records to show (default: yours)")
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        """Scores, streaks and duel results in this server"""
        async with self.desk.answering(interaction) as reply:
            user_id = member.id if member else reply.user_id
            if member and member.bot:
                await reply.tell("Bots keep no records. Pick a member, or leave it out.")
            elif user_id != reply.user_id and not reply.guild_id:
                await reply.tell("Games in DMs are private. Ask in a server that you share.")
            else:
                numbers = await self.service.run(standings.stats, reply.guild_id, user_id, now())
                await reply.send(records.stats(numbers, user_id))


async def setup(bot: Bot) -> None:
    await bot.add_cog(RecordsCog(bot))
