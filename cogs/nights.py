"""/game-night, its page of the set-up panel, and opening each week's lobby."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import clock
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.games import Kind
from bot.core.owed import Later
from bot.features.admin import presses
from bot.features.admin import service as settings
from bot.features.admin.model import AdminDenial, Setting
from bot.features.admin.presses import Page
from bot.features.admin.screens import nights as screens
from bot.features.admin.setup import Setup
from bot.features.contests.night import service as nights
from bot.features.contests.night import times
from bot.features.contests.night.model import NightChanges, Weekday
from bot.language import translatable

_DAYS = [app_commands.Choice(name=name, value=day.value) for day, name in screens.WEEKDAYS.items()]


class NightsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.setup = Setup(kit)
        self.owed.register(Kind.NIGHT, self.in_server(self.open_lobby))

    @app_commands.command(
        name="game-night", description=translatable("Show or set a weekly party in this channel")
    )
    @app_commands.describe(
        day=translatable("The day of the week"),
        time=translatable("When it starts in the server's time zone, like 20:00 or 8pm"),
        deals=translatable("How many deals (default: 3)"),
        minutes=translatable("Minutes for each deal (default: 5)"),
        role=translatable("Ping this role when the lobby opens"),
        off=translatable("Stop the game nights"),
    )
    @app_commands.choices(day=_DAYS)
    @app_commands.default_permissions(manage_guild=True)
    @in_servers
    @installed_by_server
    async def configure(
        self,
        interaction: discord.Interaction,
        day: int | None = None,
        time: str | None = None,
        deals: app_commands.Range[int, 1, 5] | None = None,
        minutes: app_commands.Range[int, 2, 15] | None = None,
        role: discord.Role | None = None,
        off: bool = False,
    ) -> None:
        context = context_of(interaction)
        settings.check_manager(context.visit)
        changes = NightChanges(
            weekday=None if day is None else Weekday(day),
            deals=deals,
            minutes=minutes,
            role_id=role.id if role else None,
            channel_id=None if day is None or time is None else context.visit.channel_id,
        )
        if off and (time is not None or changes != NightChanges()):
            raise Denied(AdminDenial.NIGHT_ON_AND_OFF)
        if time is not None:
            await self._change_with_time(context, changes, time)
        elif off or changes != NightChanges():
            await self._change(context, None if off else changes)
        else:
            await self.setup.show(context, await self.setup.look(context), Page.NIGHT)

    @on(presses.AskNight)
    async def ask(self, context: Context, _: presses.AskNight) -> None:
        found = await self.service.visit(settings.look, context.visit)
        await self.show.ask(context, screens.form(context.lang, found.night))

    @on(presses.SaveNight)
    async def save(self, context: Context, _: presses.SaveNight) -> None:
        answers = context.answers
        await self._change_with_time(context, screens.filled_in(answers), answers.get("time", ""))

    @on(presses.PickNightTime, presses.PickTimeInPanel)
    async def pick_time(self, context: Context, press: presses.PickNightTime) -> None:
        await self._change(context, screens.picked(press, context.visit.channel_id))

    @on(presses.PickNightChannel)
    async def pick_channel(self, context: Context, _: presses.PickNightChannel) -> None:
        await self._change(
            context, NightChanges(channel_id=context.picked.id if context.picked else None)
        )

    @on(presses.PickNightRole)
    async def pick_role(self, context: Context, _: presses.PickNightRole) -> None:
        await self._change(
            context, NightChanges(role_id=context.picked.id if context.picked else 0)
        )

    @on(presses.SkipNight)
    async def skip(self, context: Context, press: presses.SkipNight) -> None:
        await self._change(context, NightChanges(skips=bool(press.start)))

    @on(presses.ResumeNight)
    async def resume(self, context: Context, _: presses.ResumeNight) -> None:
        await self._change(context, NightChanges())

    @on(presses.StopNight)
    async def stop(self, context: Context, _: presses.StopNight) -> None:
        await self.setup.show(context, await self.setup.change_night(context, None), Page.MAIN)

    async def _change_with_time(self, context: Context, changes: NightChanges, typed: str) -> None:
        readings, moment = times.readings(typed), times.moment_in(typed)
        changes = replace(changes, time=readings[0] if readings else None, moment=moment)
        if not (readings or moment):
            panel = await self.setup.refuse(context, Setting.NIGHT, AdminDenial.UNKNOWN_TIME)
            await self.setup.show(context, panel, Page.NIGHT)
        elif len(readings) > 1 and not await self.setup.why_not_night(context, changes):
            await self.show.send(context, screens.which_time(context.lang, changes, readings))
        else:
            await self._change(context, changes)

    async def _change(self, context: Context, changes: NightChanges | None) -> None:
        await self.setup.show(context, await self.setup.change_night(context, changes), Page.NIGHT)

    async def open_lobby(self, place_id: int) -> Later | None:
        servers = self.presence.estimate_servers()
        return await self.service.run_behind(nights.open_lobby, place_id, servers, clock.now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(NightsCog(bot.kit))
