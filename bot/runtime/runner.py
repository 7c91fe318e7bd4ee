"""The bot's life as a process: start, keep trying, and stop cleanly on a signal."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

import discord
from yarl import URL

from bot.client import Bot
from bot.config import BadSetting, Settings
from bot.core.metrics import Metrics
from bot.core.service import Service
from bot.db.database import Unavailable
from bot.db.refusals import BadDatabase
from bot.findings import Finding, Verdict
from bot.runtime import application, connection, summary
from bot.runtime.backoff import Backoff

log = logging.getLogger(__name__)
_MOST_WAIT = 30  # Reached by the fifth new session in an hour.


class _Unsettled(discord.DiscordException):
    """The gateway cannot be used for now, so the runner should take over and wait."""


class _PatientBot(Bot):
    """Gives up where discord.py would retry every five seconds for ever."""

    def __init__(
        self,
        service: Service,
        settings: Settings,
        metrics: Metrics,
        renewals: Backoff,
    ) -> None:
        super().__init__(
            service,
            settings.shard_count,
            settings.shard_ids,
            proxy=settings.proxy,
            metrics=metrics,
            features_off=settings.features_off,
            extensions=settings.extensions,
        )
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
        await super().before_identify_hook(shard_id, initial=initial)


class Runner:
    """Runs the bot. `probe` is a job for the service that fails if the database is unreadable."""

    def __init__(self, settings: Settings, service: Service, probe: Callable[[Any], None]) -> None:
        self._settings, self._service, self._probe = settings, service, probe
        self._bot: Bot | None = None
        self._migrated = False
        self._database_was_up = True
        self._renewals = Backoff()
        self._metrics = Metrics()
        self._warned: set[str] = set()

    async def run(self) -> None:
        """Return after SIGTERM or SIGINT. Raise only for what a person must fix."""
        async with AsyncExitStack() as stack:
            if port := self._settings.port:
                from bot.runtime import health  # A worker with no port is spared the web server.

                checks = (self._gateway_is_up, self._database_is_up)
                await stack.enter_async_context(health.serving(port, *checks))
            if port := self._settings.metrics_port:
                from bot.runtime import prometheus

                await stack.enter_async_context(prometheus.serving(port, self._metrics))
            await stack.enter_async_context(summary.daily(self._metrics))
            await until_signalled(self._live())

    async def _live(self) -> None:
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
            except (BadDatabase, BadSetting):
                raise
            except Exception as error:  # Exiting would only hand the retries to a hastier host.
                problem = _explained(error)
            wait = tries.next_wait(time.monotonic())
            log.warning("%s. Trying again in %d s.", problem, wait)
            await asyncio.sleep(wait)

    async def _connect(self) -> None:
        bot = self._bot = _PatientBot(self._service, self._settings, self._metrics, self._renewals)
        async with bot:
            try:
                await bot.login(self._settings.token)
                await self._check_application(bot)
                await bot.connect()
            finally:
                await bot.stop()

    async def _check_application(self, bot: Bot) -> None:
        for finding in application.examine(bot, self._settings):
            self._warn_once(finding)
        if logins := await application.logins(bot, self._settings):
            if logins.verdict is Verdict.FAILURE:  # One more would cost the owner the token.
                raise _Unsettled(logins.text.removesuffix("."))
            self._warn_once(logins)

    def _warn_once(self, finding: Finding) -> None:
        if finding.verdict is not Verdict.OK and finding.subject not in self._warned:
            self._warned.add(finding.subject)
            log.warning("%s", finding.text)

    async def _gateway_is_up(self) -> bool:
        return self._bot is not None and self._bot.presence.live_shards == set(
            self._settings.shard_ids
        )

    async def _database_is_up(self) -> bool:
        if not self._migrated:
            return False
        try:
            async with asyncio.timeout(3):
                await self._service.run(self._probe)
        except (Unavailable, TimeoutError) as error:
            if self._database_was_up:
                reason = str(error) or "no answer"
                log.warning("Cannot read the database (%s). Run `blackjack doctor`.", reason)
            self._database_was_up = False
        else:
            self._database_was_up = True
        return self._database_was_up


def _explained(error: Exception) -> str:
    if connection.is_refused_token(error):
        raise BadSetting(connection.REFUSED_TOKEN) from None
    if isinstance(error, _Unsettled):
        return connection.known_cause(error) or str(error)
    if not isinstance(error, connection.EXPECTED):
        log.error("The bot stopped unexpectedly.", exc_info=error)
    return connection.explain(error)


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
