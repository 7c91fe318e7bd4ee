"""`blackjack demo`: the real cogs on a simulated Discord, shown on a local page."""

import asyncio
import os
import sys
import time
import webbrowser
from contextlib import suppress

import discord
import simcord
from simcord.preview import Preview

from bot.client import Bot
from bot.console.terminal import Failure
from bot.service import Service

_TICK = 5


async def run(service: Service, port: int | None, *, browser: bool) -> None:
    """Serve the page until it is closed."""
    await service.migrate()
    async with simcord.run(Bot(service), settle_timeout=30, check_errors=False) as env:
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
        guild = env.create_guild("Blackjack demo")
        channel = guild.create_text_channel("card-table")
        admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        players = [
            guild.add_member(env.create_user(name), roles=[admin]) for name in ("You", "Rival")
        ]
        await env.settle()
        await players[0].slash(channel, "solitaire")
        try:
            async with env.preview(channel, viewers=players, layout="channel", port=port) as page:
                print(
                    f"The demo is at {page.url}\n"
                    "Press the buttons, or type / for the commands. To play the other side of a "
                    "duel, switch the viewer from You to Rival. Ctrl-C stops it.",
                    flush=True,
                )
                if browser and _has_a_screen():
                    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
                await _keep_time(env, page)
        except (OSError, simcord.SetupError) as error:
            raise Failure(f"Cannot serve the demo ({error}). Try another --port.") from None


def _has_a_screen() -> bool:
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


async def _keep_time(env: simcord.Env, page: Preview) -> None:
    """The simulated clock stands still unless it is moved, and challenges must lapse."""
    closed = asyncio.create_task(page.wait_closed())
    while not (await asyncio.wait([closed], timeout=_TICK))[0]:
        with suppress(simcord.SetupError):  # A press is being handled; skip this tick.
            requests = len(env.http_requests)
            await env.advance_time(_TICK)
            if len(env.http_requests) > requests:
                await page.refresh()
