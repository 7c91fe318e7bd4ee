"""`blackjack doctor`: one line for each check. It stores nothing and opens no gateway session."""

import platform
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, closing

import discord

from bot import __version__, config, language
from bot.chat import clock
from bot.chat.failures import within
from bot.client import Bot
from bot.core.service import Service
from bot.findings import Finding, Host, Verdict
from bot.loading import Loaded
from bot.runtime import application, connection, rehearsal

ExamineDatabase = Callable[[str, Host | None], Iterable[Finding]]
_PATIENCE = 20  # Seconds for the login.


async def run(examine_database: ExamineDatabase, channel_id: int | None = None) -> bool:
    """Print each finding as it comes, and return whether the bot would work."""
    print(f"Blackjack Bot {__version__}, on Python {platform.python_version()}")
    would_work = True
    async for finding in _findings(examine_database, channel_id):
        print(f"{finding.verdict.value:<4}  {finding.subject}: {finding.text}", flush=True)
        if finding.verdict is Verdict.FAILURE:
            would_work = False
    if would_work:
        print("Nothing found would stop the bot.")
    else:
        print("Fix each line marked FAIL, and run this again.")
    return would_work


async def _findings(
    examine_database: ExamineDatabase, channel_id: int | None
) -> AsyncIterator[Finding]:
    try:
        settings = config.load()
        config.export_postgres_variables()
    except config.BadSetting as error:
        yield Finding(Verdict.FAILURE, "Settings", f"{error} The other checks need this first.")
        return
    if not settings.warnings:
        yield Finding(Verdict.OK, "Settings", "All are well formed.")
    for warning in settings.warnings:
        yield Finding(Verdict.WARNING, "Settings", warning)
    for finding in examine_database(settings.database_url, settings.host):
        yield finding
    yield _languages()
    async with _unconnected_bot(settings) as bot:
        async for finding in _discord_findings(bot, settings, channel_id):
            yield finding


def _languages() -> Finding:
    if names := ", ".join(language.unreadable()):
        fix = "Save it as UTF-8, and check its Plural-Forms line."
        text = f"{names} cannot be used, so those players get English. {fix}"
        return Finding(Verdict.WARNING, "Languages", text)
    return Finding(Verdict.OK, "Languages", ", ".join(language.codes()) + ".")


@asynccontextmanager
async def _unconnected_bot(settings: config.Settings) -> AsyncIterator[Bot]:
    """The real bot, for its commands. It is given no way to the real database."""
    with tempfile.TemporaryDirectory() as folder, closing(Service(f"{folder}/none.db")) as service:
        async with Bot(
            service,
            proxy=settings.proxy,
            features_off=settings.features_off,
            extensions=settings.extensions,
        ) as bot:
            bot.syncs = False
            try:
                yield bot
            finally:
                await bot.stop()


async def _discord_findings(
    bot: Bot, settings: config.Settings, channel_id: int | None
) -> AsyncIterator[Finding]:
    try:
        token = await log_in(bot, settings.token)
    except config.BadSetting as error:  # Logging in loads the cogs.
        yield Finding(Verdict.FAILURE, "Cogs", str(error))
        return
    yield token
    if token.verdict is Verdict.FAILURE:
        return
    for finding in _cogs(bot.loaded):
        yield finding
    for finding in application.examine(bot, settings):
        yield finding
    unknown = Finding(Verdict.WARNING, "Logins", "Discord did not say. Try again later.")
    yield await application.logins(bot, settings) or unknown
    yield _clock(bot)
    yield await application.commands(bot.tree)
    if channel_id:
        async for finding in rehearsal.rehearse(bot, channel_id):
            yield finding


def _cogs(loaded: Loaded) -> Iterator[Finding]:
    yield Finding(Verdict.OK, "Cogs", f"Loaded: {', '.join([*loaded.features, *loaded.added])}.")
    if loaded.off:
        yield Finding(Verdict.OK, "Cogs", f"Switched off: {', '.join(loaded.off.values())}.")
    for module, why in loaded.refused.items():
        yield Finding(Verdict.WARNING, "Cogs", f"{module} is left out, because {why}.")


def _clock(bot: Bot) -> Finding:
    if not bot.api.taken_at:
        return Finding(Verdict.WARNING, "Clock", "Discord did not say. Try again later.")
    if fault := clock.host_fault():
        return Finding(Verdict.WARNING, "Clock", fault)
    return Finding(Verdict.OK, "Clock", "It agrees with Discord's.")


async def log_in(client: discord.Client, token: str) -> Finding:
    try:
        await within(_PATIENCE, client.login(token))
    except connection.EXPECTED as error:
        if connection.is_refused_token(error):
            return Finding(Verdict.FAILURE, "Token", connection.REFUSED_TOKEN)
        reason = connection.known_cause(error)
        if reason is None:
            reason = f"{connection.explain(error)}. Check the network, and try again"
        return Finding(Verdict.FAILURE, "Token", f"{reason}.")
    return Finding(Verdict.OK, "Token", f"Discord accepts it, for the bot {client.user}.")
