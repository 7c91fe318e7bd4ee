"""/game-night, its page of the set-up panel, and opening each week's lobby."""

from dataclasses import replace
from enum import Enum
from functools import partial

import discord
from discord import app_commands

from bot.chat import clock, permissions
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.markup import countdown
from bot.core.owed import Later
from bot.core.parts import ON_RESTORE, ON_SWITCH, UPCOMING, Parts, Switching
from bot.core.places import Place
from bot.core.problems import Problem
from bot.db.database import Transaction
from bot.features.admin import service as settings
from bot.features.admin.model import ON_RANKING, ON_SETTINGS, Drawn, Panel
from bot.features.admin.presses import Page
from bot.features.admin.setup import SECTIONS, Change, Section, Setup
from bot.features.night import presses, screens, store, times
from bot.features.night import service as nights
from bot.features.night.model import GAME_NIGHT, NightChanges, NightDenial, Weekday
from bot.features.records.model import (
    STATS,
    TABLES,
    Asked,
    Period,
    Sheet,
    StatLines,
    Subject,
    Table,
)
from bot.features.records.tables import could_join
from bot.language import Language, translatable

_DAYS = [app_commands.Choice(name=name, value=day.value) for day, name in screens.WEEKDAYS.items()]


class NightsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.setup = Setup(kit)
        self.owed.register(GAME_NIGHT, self.in_server(self.open_lobby))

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
            raise Denied(NightDenial.NIGHT_ON_AND_OFF)
        if time is not None:
            await self._change_with_time(context, changes, time)
        elif off or changes != NightChanges():
            await self._change(context, None if off else changes)
        else:
            await self.setup.show(context, await self.setup.look(context), Page.NIGHT)

    @on(presses.AskNight)
    async def ask(self, context: Context, _: presses.AskNight) -> None:
        settings.check_manager(context.visit)
        night = await self.service.run(store.get, context.visit.place_id)
        await self.show.ask(context, screens.form(context.lang, night))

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
        await self.setup.apply(context, [Change(GAME_NIGHT, Page.MAIN, partial(nights.save, None))])

    async def _change_with_time(self, context: Context, changes: NightChanges, typed: str) -> None:
        readings, moment = times.readings(typed), times.moment_in(typed)
        changes = replace(changes, time=readings[0] if readings else None, moment=moment)
        if not (readings or moment):
            refusal = NightDenial.UNKNOWN_TIME
            await self.setup.apply(context, [Change(GAME_NIGHT, Page.NIGHT, refusal=refusal)])
        elif len(readings) > 1 and not await self._why_not(context, changes):
            await self.show.send(context, screens.which_time(context.lang, changes, readings))
        else:
            await self._change(context, changes)

    async def _change(self, context: Context, changes: NightChanges | None) -> None:
        """None switches it off. A skip needs no permission, so it is not checked."""
        why = await self._why_not(context, changes) if changes and changes.skips is None else None
        change = Change(GAME_NIGHT, Page.NIGHT, partial(nights.save, changes), why)
        await self.setup.apply(context, [change])

    async def _why_not(self, context: Context, changes: NightChanges) -> Enum | None:
        """What would stop this game night. The bot pings no role that its admin could not."""
        settings.check_manager(context.visit)
        night = await self.service.visit(nights.planned, context.visit, changes)
        if night.role_id == night.place_id:
            return NightDenial.EVERYONE_IS_NOT_PINGED
        server, may = permissions.server_of(context, self.presence), context.interaction.permissions
        role = server and server.get_role(night.role_id or 0)
        if role and not (role.mentionable or may.mention_everyone or may.administrator):
            return Problem.CANNOT_PING
        return await self.setup.why_not_post(context, night.channel_id, night.role_id)

    async def settings_part(self, context: Context, panel: Panel, page: Page) -> Drawn:
        if page is Page.MORE:
            return Drawn()
        found = await self.service.run(nights.status, panel.place, panel.now)
        if night := found.night:
            server = permissions.server_of(context, self.presence)
            is_lost = bool(server and night.role_id and not server.get_role(night.role_id))
            problem = await self.setup.trouble_posting(context, night.channel_id, night.role_id)
            found = replace(found, problem=problem, has_lost_its_role=is_lost)
        if page is Page.MAIN:
            return Drawn(screens.overview(context.lang, panel, found))
        return Drawn(screens.page(context.lang, panel, found).parts)

    async def open_lobby(self, place_id: int) -> Later | None:
        servers = self.presence.estimate_servers()
        return await self.service.run_behind(nights.open_lobby, place_id, servers, clock.now())


def _table(tx: Transaction, asked: Asked) -> Sheet:
    lang = asked.lang
    ranking = store.of_nights(tx, asked.place.id, asked.positions, asked.visit.user_id)
    legend = [lang.say("Nights won")] if ranking.entries else []
    if could_join(tx, asked, ranking):
        legend.insert(0, lang.say("A server's admins set the weekly party with `/game-night`."))
    return Sheet(lang.say("Game nights"), ranking, legend=legend)


def _stats(tx: Transaction, subject: Subject) -> StatLines:
    wins = subject.titles("night_wins")
    won = subject.lang.plural("**{count} game night won**", "**{count} game nights won**", wins)
    return StatLines(titles=[f"🏆 {won}"] if wins else [])


def _upcoming(tx: Transaction, place: Place, now: int, lang: Language) -> str:
    start = nights.next_start(tx, place, now)
    if start is None or start >= place.calendar.end_of(place.calendar.day_at(now)):
        return ""
    # Translators: {when} is like "in 3 hours".
    return lang.say("🎲 Game night {when}", when=countdown(start))


def add_parts(parts: Parts) -> None:
    parts.add(TABLES, Table(Period.NIGHTS, translatable("Game nights"), _table), order=70)
    parts.add(STATS, _stats, order=30)
    parts.add(UPCOMING, _upcoming)
    parts.add(ON_SETTINGS, nights.note_settings)
    parts.add(ON_RANKING, nights.note_ranking)
    parts.add(ON_RESTORE, nights.note_restore)
    parts.add(ON_SWITCH, Switching("game-night", when_off=nights.call_off_lobbies))


async def setup(bot: Bot) -> None:
    cog = NightsCog(bot.kit)
    add_parts(bot.kit.parts)
    bot.kit.parts.add(SECTIONS, Section(cog.settings_part))
    await bot.add_cog(cog)
