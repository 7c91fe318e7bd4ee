"""The bot's life as a process: start, keep trying, and stop cleanly on a signal."""

import asyncio
import logging
import signal
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress

import discord
from yarl import URL

from bot.client import Bot
from bot.config import TOKEN_FIX, BadSetting, Settings
from bot.runtime.backoff import Backoff
from bot.service import BadDatabase, Service, Unavailable
from bot.ui.reply import TROUBLE, describe

log = logging.getLogger(__name__)
_BAD_TOKEN, _NEEDS_SHARDS = 4004, 4011
_MOST_WAIT = 30  # Reached by the fifth new session in an hour.


class _Unsettled(discord.DiscordException):
    """The gateway keeps failing, so the runner should take over and wait."""


class _PatientBot(Bot):
    """Gives up where discord.py would retry every five seconds for ever."""

    def __init__(self, service: Service, settings: Settings, renewals: Backoff) -> None:
        super().__init__(service, settings.shard_count, settings.shard_ids)
        self._renewals = renewals
        self._launched: set[int] = set()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        if shard_id in self._launched:
            raise _Unsettled("Cannot connect to Discord's gateway")
        self._launched.add(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self.shards and self._renewals.next_wait(time.monotonic()) > _MOST_WAIT:
            raise _Unsettled("Discord keeps ending the gateway session")
        # discord.py would keep a server that the bot was removed from between two sessions.
        for guild in self.guilds:
            if guild.shard_id == shard_id:
                self._connection._remove_guild(guild)
        await super().before_identify_hook(shard_id, initial=initial)


class Runner:
    def __init__(self, settings: Settings, service: Service) -> None:
        self._settings, self._service = settings, service
        self._bot: Bot | None = None
        self._migrated = False
        self._renewals = Backoff()

    async def run(self) -> None:
        """Return after SIGTERM or SIGINT. Raise only for what a person must fix."""
        async with AsyncExitStack() as stack:
            if port := self._settings.port:
                from bot.runtime import health  # A worker with no port is spared the web server.

                checks = (self._gateway_is_up, self._database_is_up)
                await stack.enter_async_context(health.serving(port, *checks))
            await until_signalled(self._live())

    async def _live(self) -> None:
        self._warn_about_storage()
        tries = Backoff()
        while True:
            try:
                if not self._migrated:
                    await self._service.migrate()
                    self._migrated = True
                await self._connect()
                problem = "Discord closed the connection"
            except Unavailable as error:
                problem = f"Cannot use the database ({error}). Check DATABASE_URL"
            except BadDatabase:
                raise
            except Exception as error:  # Exiting would only hand the retries to a hastier host.
                problem = _explained(error)
            wait = tries.next_wait(time.monotonic())
            log.warning("%s. Trying again in %d s.", problem, wait)
            await asyncio.sleep(wait)

    async def _connect(self) -> None:
        bot = self._bot = _PatientBot(self._service, self._settings, self._renewals)
        async with bot:
            try:
                await bot.start(self._settings.token)
            finally:
                await bot.stop()

    def _warn_about_storage(self) -> None:
        if self._service.file and (host := self._settings.host):
            log.warning(
                "GAMES WILL BE LOST: %s wipes its disk, and they are stored in a SQLite file. "
                "Set DATABASE_URL to PostgreSQL, unless that file is on a persistent volume.",
                host,
            )

    async def _gateway_is_up(self) -> bool:
        return self._bot is not None and self._bot.live_shards == set(self._settings.shard_ids)

    async def _database_is_up(self) -> bool:
        with suppress(Unavailable, TimeoutError):
            return self._migrated and await asyncio.wait_for(self._service.run(lambda _: True), 3)
        return False


def _explained(error: Exception) -> str:
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == _BAD_TOKEN:
        raise BadSetting(f"Discord refused DISCORD_TOKEN. {TOKEN_FIX}") from None
    if isinstance(error, _Unsettled):
        return str(error)
    if code == _NEEDS_SHARDS:
        return "Discord wants more shards. Set SHARD_COUNT to one per 2,000 servers"
    if isinstance(error, discord.HTTPException) and error.status == 429:
        return "Discord is limiting this address (HTTP 429), which shared hosts can cause"
    if not isinstance(error, (discord.DiscordException, *TROUBLE)):
        log.error("The bot stopped unexpectedly.", exc_info=error)
    return f"Cannot connect to Discord ({describe(error)})"


async def until_signalled(work: Coroutine[None, None, None]) -> None:
    """Run `work`, cancelling it at the first SIGTERM or SIGINT."""
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()

    def stop() -> None:
        if not task.cancelling():
            log.info("Stopping.")
            task.cancel()

    for number in signal.SIGTERM, signal.SIGINT:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await task
