"""`blackjack doctor`: one line for each check. It stores nothing and opens no gateway session."""

import asyncio
import platform
from collections.abc import AsyncIterator, Callable, Iterable

import discord

from bot import __version__, config
from bot.findings import Finding, Verdict
from bot.runtime import application, connection, rehearsal

ExamineDatabase = Callable[[str, str | None], Iterable[Finding]]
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
    except config.BadSetting as error:
        yield Finding(Verdict.FAILURE, "Settings", f"{error} The other checks need this first.")
        return
    if not settings.warnings:
        yield Finding(Verdict.OK, "Settings", "All are well formed.")
    for warning in settings.warnings:
        yield Finding(Verdict.WARNING, "Settings", warning)
    for finding in examine_database(settings.database_url, settings.host):
        yield finding
    async for finding in _discord_findings(settings, channel_id):
        yield finding


async def _discord_findings(
    settings: config.Settings, channel_id: int | None
) -> AsyncIterator[Finding]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True), proxy=settings.proxy) as client:
        token = await _log_in(client, settings.token)
        yield token
        if token.verdict is Verdict.FAILURE:
            return
        for finding in application.examine(client, settings):
            yield finding
        unknown = Finding(Verdict.WARNING, "Logins", "Discord did not say. Try again later.")
        yield await application.logins(client, settings) or unknown
        if channel_id:
            async for finding in rehearsal.rehearse(client, channel_id):
                yield finding


async def _log_in(client: discord.Client, token: str) -> Finding:
    try:
        async with asyncio.timeout(_PATIENCE):
            await client.login(token)
    except connection.EXPECTED as error:
        if connection.is_refused_token(error):
            return Finding(Verdict.FAILURE, "Token", connection.REFUSED_TOKEN)
        reason = connection.known_cause(error)
        if reason is None:
            reason = f"{connection.explain(error)}. Check the network, and try again"
        return Finding(Verdict.FAILURE, "Token", f"{reason}.")
    return Finding(Verdict.OK, "Token", f"Discord accepts it, for the bot {client.user}.")
