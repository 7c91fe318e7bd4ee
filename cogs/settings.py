"""/settings, and the recap that it switches on."""

import logging

import discord
from discord import app_commands
from discord.ext import tasks

from bot.client import Bot, Feature
from bot.service import Guild, servers, timezones
from bot.ui import channels, records
from bot.ui.reply import TROUBLE, describe, now
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


class SettingsCog(Feature):
    async def cog_load(self) -> None:
        self.post_recaps.start()

    async def cog_unload(self) -> None:
        self.post_recaps.cancel()

    @app_commands.command()
    @app_commands.describe(
        timezone="Where the server's day starts and ends, such as Europe/London",
        recap_channel="Post yesterday's podium here each day",
        recap_off="Stop posting the recap",
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    async def settings(
        self,
        interaction: discord.Interaction,
        timezone: str | None = None,
        recap_channel: discord.TextChannel | None = None,
        recap_off: bool = False,
    ) -> None:
        """Show or change this server's time zone and daily recap"""
        async with self.desk.answering(interaction, private=True) as reply:
            zone = timezones.resolve(timezone) if timezone else None
            if not interaction.permissions.manage_guild:
                await reply.tell("Settings need the **Manage Server** permission. Ask an admin.")
            elif timezone and not zone:
                await reply.tell(
                    "I don't know that time zone. Type a big city and pick from the list."
                )
            elif recap_channel and recap_off:
                await reply.tell("Choose either `recap_channel` or `recap_off`, not both.")
            elif recap_channel and not _may_post(recap_channel):
                await reply.tell(
                    f"I can't post in {recap_channel.mention}. Give me **View Channel** and "
                    "**Send Messages** there, or pick another channel."
                )
            else:
                guild = await self.service.run(
                    servers.configure,
                    reply.guild_id,
                    now(),
                    timezone=zone,
                    recap_channel_id=recap_channel.id if recap_channel else None,
                    recap_off=recap_off,
                )
                await reply.send(_summary(guild))

    @settings.autocomplete("timezone")
    async def suggest(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=zone, value=zone) for zone in timezones.like(typed)[:25]]

    @tasks.loop(minutes=1)
    async def post_recaps(self) -> None:
        """A recap is claimed before it is sent, so it is never sent twice."""
        with self.chore("Post recaps"):
            for guild in await self.service.run(servers.due_a_recap, now()):
                recap = await self.service.run(servers.claim_recap, guild, now())
                if recap and guild.recap_channel_id:
                    await self._post(guild.id, guild.recap_channel_id, records.recap(recap))

    async def _post(self, guild_id: int, channel_id: int, screen: Screen) -> None:
        try:
            await channels.send(self.bot, channel_id, screen)
        except TROUBLE as error:
            log.info("Could not post the recap of server %s (%s).", guild_id, describe(error))
            if isinstance(error, discord.NotFound):
                await self.service.run(servers.configure, guild_id, now(), recap_off=True)


def _may_post(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.me).send_messages


def _summary(guild: Guild) -> Screen:
    recap = (
        f"in <#{guild.recap_channel_id}>, just after midnight" if guild.recap_channel_id else "off"
    )
    lines = [
        "### Settings",
        f"**Time zone:** `{guild.timezone}`",
        f"**Next deal:** <t:{guild.end_of(guild.day_at(now()))}:R>",
        f"**Daily recap:** {recap}",
        "-# To change them, use `/settings` with `timezone`, `recap_channel` or `recap_off`.",
    ]
    return Screen(["\n".join(lines)])


async def setup(bot: Bot) -> None:
    await bot.add_cog(SettingsCog(bot))
