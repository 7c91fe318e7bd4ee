"""/selftest, which shows the owner what works on live Discord."""

import asyncio
import platform
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot import __version__
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.chat.first_answer import Outcome
from bot.chat.show import NotShown, TooSlowForForm
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.screen import Screen
from bot.features.selftest import presses, screens
from bot.features.selftest.model import Check, SelfTestDenial
from bot.features.selftest.trials import Run, Trials, attempt
from bot.language import translatable

_PING_SECONDS = 60  # It is deleted even if the owner walks away.


class SelfTestCog(Feature):
    def __init__(self, kit: Kit, pulse: Callable[[int], Awaitable[bool]]) -> None:
        super().__init__(kit)
        self._pulse = pulse
        self._runs: dict[int, Run] = {}  # By the id of the message with its buttons.

    @app_commands.command(description=translatable("For the bot's owner: test it on Discord"))
    @app_commands.default_permissions(manage_guild=True)
    @in_servers
    @installed_by_server
    async def selftest(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        if context.visit.user_id not in self.directory.owners:
            raise Denied(SelfTestDenial.NOT_THE_OWNER)
        run = Run(tokens=[context.reply.token])
        await self._send(context, run, screens.row_question())
        run.note(Check.MESSAGE, await _unless_shown(context))

    @on(presses.RowFits)
    async def note_row(self, context: Context, press: presses.RowFits) -> None:
        run = self._run_of(context)
        run.note(Check.ROW, "" if press.does else "you saw them wrap")
        run.tokens.append(context.reply.token)
        await self._go_on(context, screens.select_question())
        run.note(Check.EDIT, await _unless_shown(context))

    @on(presses.PickChannel)
    async def note_select(self, context: Context, _: presses.PickChannel) -> None:
        run = self._run_of(context)
        run.note(Check.SELECT, "" if context.picked else "it came with no choice")
        try:
            await self.show.ask(context, screens.form())
        except TooSlowForForm:
            run.note(Check.FORM, "Discord did not open it")
            await self._try_the_rest(context, run)

    @on(presses.SendForm)
    async def note_form(self, context: Context, _: presses.SendForm) -> None:
        run = self._run_of(context)
        run.note(Check.FORM, "" if context.answers.get("word") else "it came with no answer")
        await self._try_the_rest(context, run)

    @on(presses.Skip)
    async def skip(self, context: Context, _: presses.Skip) -> None:
        run = self._run_of(context)
        run.note(Check.FORM if Check.SELECT in run.faults else Check.SELECT, "you saw it fail")
        await self._try_the_rest(context, run)

    @on(presses.WasPinged)
    async def note_ping(self, context: Context, press: presses.WasPinged) -> None:
        run = self._run_of(context)
        run.note(Check.PING, "" if press.was else "you saw none")
        await self._remove_ping(run)
        await self._report(context, run)

    async def _try_the_rest(self, context: Context, run: Run) -> None:
        if run.has_begun_trials:  # This is a second tap.
            return
        run.has_begun_trials = True
        pulse = partial(self._pulse, self.presence.shard_of(context.visit.place_id))
        await Trials(self.api, context, pulse).make(run)
        if run.ping is None:
            await self._report(context, run)
            return
        loop = asyncio.get_running_loop()
        run.timer = loop.call_later(_PING_SECONDS, lambda: self.tasks.start(self._remove_ping(run)))
        await self._go_on(context, screens.ping_question())

    async def _remove_ping(self, run: Run) -> None:
        if run.timer:
            run.timer.cancel()
        if ping := run.ping:
            run.ping = None
            await attempt(run, Check.CLEAN_UP, partial(self.api.delete_in_channel, ping))

    async def _report(self, context: Context, run: Run) -> None:
        versions = (
            f"Blackjack Bot {__version__}, discord.py {discord.__version__}, "
            f"Python {platform.python_version()}"
        )
        await self._go_on(context, screens.report(run.faults, versions))

    async def _go_on(self, context: Context, screen: Screen) -> None:
        """Editing may be the very thing that does not work."""
        try:
            await self.show.redraw(context, screen)
        except NotShown:
            await self._send(context, self._run_of(context), screen)

    async def _send(self, context: Context, run: Run, screen: Screen) -> None:
        if message_id := await self.show.send(context, screen):
            self._runs[message_id] = run

    def _run_of(self, context: Context) -> Run:
        pressed = context.reply.pressed
        if pressed and (run := self._runs.get(pressed.id)):
            return run
        raise Denied(SelfTestDenial.NO_RUN)


async def _unless_shown(context: Context) -> str:
    outcome = (await context.reply.answered()).outcome
    return "" if outcome is Outcome.SHOWN else f"it was {outcome} instead"


async def setup(bot: Bot) -> None:
    await bot.add_cog(SelfTestCog(bot.kit, partial(bot.pulse, bot)))
