"""The demo's local page."""

import asyncio
import os
import sys
import time
import webbrowser

import discord
import simcord

from bot.client import Bot
from bot.console.terminal import Failure
from bot.core.service import Service
from bot.demo.polish import PolishedServer

_MEMBERS = ("Hearts", "Spades", "Diamonds", "Clubs")


async def run(service: Service, port: int | None, *, browser: bool) -> None:
    """Serve the page until it is closed."""
    await service.migrate()
    bot = Bot(service, pulse=always_there)
    async with simcord.run(bot, settle_timeout=30, check_errors=False) as env:
        _catch_up(env)
        assert bot.user
        env.backend.bot_user.name = bot.user.global_name = "Blackjack"
        users = [env.create_user(name) for name in _MEMBERS]
        assert bot.application
        bot.application.owner = await bot.fetch_user(users[0].id)  # Who may run /selftest.
        guild = env.create_guild("Blackjack demo", owner=users[0])
        channel = guild.create_text_channel("card-table")
        admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        players = [guild.add_member(user, roles=[admin]) for user in users[:-1]]
        players.append(guild.add_member(users[-1]))
        await env.settle()
        bot.dispatch("guild_join", bot.get_guild(guild.id))  # It had no channel at the first.
        await env.settle()
        try:
            # A phone's width keeps the picture small, and this height shows a whole board.
            page = env.preview(
                channel, viewers=players, layout="channel", display="fixed", width=390, height=820
            )
            server = PolishedServer(page, port or 0)
            async with page:
                print(
                    f"The demo is at {page.url}\n"
                    "Press the welcome's buttons, or type / for the commands.\n"
                    "Hearts owns the bot, and Clubs is no admin.\n"
                    'To fill a /party or play both sides of a /duel, switch "Viewing as".\n'
                    "Ctrl-C stops it.",
                    flush=True,
                )
                if browser and _has_a_screen():
                    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
                await _keep_time(env, bot, server)
        except (OSError, simcord.SetupError) as error:
            raise Failure(f"Cannot serve the demo ({error}). Try another --port.") from None


def _has_a_screen() -> bool:
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


async def _keep_time(env: simcord.Env, bot: Bot, server: PolishedServer) -> None:
    """Move the simulated clock and run the timed work, both of which otherwise stand still.

    `env.advance_time` would do both, but the page locks up if a press arrives during it.
    """
    page = server.preview
    closed = asyncio.create_task(page.wait_closed())
    while not (await asyncio.wait([closed], timeout=1))[0]:
        _catch_up(env)
        page._advance_presentation_time()  # Or countdowns would run from when the page opened.
        requests = len(env.http_requests)
        bot.tick()
        await bot.tasks.finish()
        if len(env.http_requests) > requests:
            await server.refresh()


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))


async def always_there(client: discord.AutoShardedClient, shard_id: int) -> bool:
    return True
