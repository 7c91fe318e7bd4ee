"""/game-night, and opening each week's lobby."""

import discord
from discord import app_commands

from bot.chat import clock
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.games import Kind
from bot.core.owed import Later
from bot.core.screen import Screen
from bot.features.admin import presses
from bot.features.admin import service as settings
from bot.features.admin.checks import Checks
from bot.features.admin.model import AdminDenial, Trouble
from bot.features.admin.screens import nights as screens
from bot.features.admin.screens import problems
from bot.features.contests.night import service as nights
from bot.features.contests.night import times
from bot.features.contests.night.model import NightChanges, Weekday
from bot.language import translatable

_DAYS = [app_commands.Choice(name=name, value=day.value) for day, name in screens.WEEKDAYS.items()]


class NightsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.checks = Checks(kit)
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
        readings = [] if time is None else times.readings(time)
        if time is not None and not readings:
            raise Denied(AdminDenial.UNKNOWN_TIME)
        changes = NightChanges(
            weekday=None if day is None else Weekday(day),
            time=readings[0] if readings else None,
            deals=deals,
            minutes=minutes,
            role_id=role.id if role else None,
        )
        if changes == NightChanges() and off:
            found = await self.service.visit(settings.set_night, context.visit, None)
            screen = screens.night(context.lang, found, Trouble())
        elif changes == NightChanges():
            found = await self.service.visit(settings.look, context.visit)
            screen = screens.night(context.lang, found, await self.checks.trouble(context, found))
        elif off:
            raise Denied(AdminDenial.NIGHT_ON_AND_OFF)
        elif len(readings) > 1:
            question = screens.which_time(context.lang, changes, readings)
            screen = await self._refusal(context, changes) or question
        else:
            screen = await self._change(context, changes)
        await self.show.send(context, screen)

    @on(presses.PickNightTime)
    async def pick_time(self, context: Context, press: presses.PickNightTime) -> None:
        await self.show.redraw(context, await self._change(context, screens.picked(press)))

    async def _refusal(self, context: Context, changes: NightChanges) -> Screen | None:
        night = await self.service.visit(settings.planned_night, context.visit, changes)
        if problem := await self.checks.new_night(context, night):
            return problems.refusal(context.lang, problem, self.checks.link(night.place_id))
        return None

    async def _change(self, context: Context, changes: NightChanges) -> Screen:
        if refusal := await self._refusal(context, changes):
            return refusal
        found = await self.service.visit(settings.set_night, context.visit, changes)
        return screens.night(context.lang, found, Trouble())

    async def open_lobby(self, place_id: int) -> Later | None:
        servers = self.presence.estimate_servers()
        return await self.service.run_behind(nights.open_lobby, place_id, servers, clock.now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(NightsCog(bot.kit))
