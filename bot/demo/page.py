"""The demo's local page."""

import asyncio
import os
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import discord
import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.client import Bot, SetUp
from bot.console.terminal import Failure
from bot.demo.pulse import always_there
from bot.demo.wire import SimulatedWire
from bot.service import Service

_PAUSE = 4  # Seconds.
_MEMBERS = ("Hearts", "Spades", "Diamonds", "Clubs")


class _PolishedServer(PreviewServer):
    """Serves simcord's page with `polish.js`. It leans on simcord's internals."""

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js" and isinstance(response.body, bytes):
            response.body += Path(__file__).with_name("polish.js").read_bytes()
        return response


async def run(service: Service, set_up: SetUp, port: int | None, *, browser: bool) -> None:
    """Serve the page until it is closed."""
    await service.migrate()
    bot = Bot(service, set_up, wire=SimulatedWire, pulse=always_there)
    async with simcord.run(bot, settle_timeout=30, check_errors=False) as env:
        _catch_up(env)
        env.backend.bot_user.name = "Blackjack"
        guild = env.create_guild("Blackjack demo")
        channel = guild.create_text_channel("card-table")
        admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        players = [guild.add_member(env.create_user(name), roles=[admin]) for name in _MEMBERS]
        await env.settle()
        await players[0].slash(channel, "solitaire")
        try:
            # A phone's width keeps the picture small, and this height shows a whole board.
            page = env.preview(
                channel, viewers=players, layout="channel", display="fixed", width=390, height=820
            )
            page._server = _PolishedServer(page, port or 0)
            async with page:
                print(
                    f"The demo is at {page.url}\n"
                    "Press the buttons under the picture, or type / for the commands.\n"
                    'To fill a /party or play both sides of a /duel, switch "Viewing as".\n'
                    "Ctrl-C stops it.",
                    flush=True,
                )
                if browser and _has_a_screen():
                    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
                await _keep_time(env, bot, page)
        except (OSError, simcord.SetupError) as error:
            raise Failure(f"Cannot serve the demo ({error}). Try another --port.") from None


def _has_a_screen() -> bool:
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


async def _keep_time(env: simcord.Env, bot: Bot, page: Preview) -> None:
    """Move the simulated clock and run the timed work, both of which otherwise stand still.

    `env.advance_time` would do both, but the page locks up if a press arrives during it.
    """
    requests, quiet_seconds, is_stale = 0, 0, False
    closed = asyncio.create_task(page.wait_closed())
    while not (await asyncio.wait([closed], timeout=1))[0]:
        _catch_up(env)
        page._advance_presentation_time()  # Or countdowns would run from when the page opened.
        before = len(env.http_requests)
        quiet_seconds = quiet_seconds + 1 if before == requests else 0
        bot.schedule.tick()
        await bot.tasks.finish()
        requests = len(env.http_requests)
        is_stale |= requests > before
        # The page drops a press that crosses a refresh, so wait for a pause in the pressing.
        if is_stale and quiet_seconds >= _PAUSE:
            with suppress(simcord.SetupError):  # A press is being handled, and will redraw.
                await page.refresh()
            is_stale = False


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
