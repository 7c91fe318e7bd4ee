"""Checks of the application's settings in the Developer Portal, its logins and its commands."""

import math
from collections.abc import Iterator

import discord

from bot.chat import sync
from bot.chat.failures import within
from bot.config import Settings
from bot.findings import Finding, Verdict
from bot.runtime import connection

_SERVERS_PER_SHARD = 2500
_FEW_LOGINS = 100
_PATIENCE = 5  # Seconds. discord.py would retry for half a minute, and the start would wait.


def examine(client: discord.Client, settings: Settings) -> Iterator[Finding]:
    """Judge what Discord said about the application when `client` logged in."""
    if application := client.application:
        yield _code_grant(application)
        yield _endpoint(application)
        yield install_link(application)
        yield _shards(application, settings)


async def logins(client: discord.AutoShardedClient, settings: Settings) -> Finding | None:
    """How many gateway sessions may still be opened today, or None if Discord does not say."""
    try:
        limit = await within(_PATIENCE, client.fetch_session_start_limits())
    except connection.EXPECTED:
        return None
    left = f"{limit.remaining:,} of today's {limit.total:,} logins are left."
    if limit.remaining < len(settings.shard_ids):
        hours = math.ceil(limit.reset_after / 3_600_000)
        fix = f"More come within {hours} h, and the bot waits for them."
        return Finding(Verdict.FAILURE, "Logins", f"{left} {fix}")
    if limit.remaining < _FEW_LOGINS:
        fix = "Stop whatever keeps restarting the bot: past the limit, Discord resets the token."
        return Finding(Verdict.WARNING, "Logins", f"{left} {fix}")
    return Finding(Verdict.OK, "Logins", left)


async def commands(tree: sync.Tree) -> Finding:
    """Only a sync shows what Discord would refuse, but a running bot's commands are left alone."""
    names = {command.name for command in tree.get_commands()}
    try:
        missing = names - {c.name for c in await within(_PATIENCE, tree.fetch_commands())}
    except connection.EXPECTED:
        return Finding(Verdict.WARNING, "Commands", "Discord did not say. Try again later.")
    if not missing:
        return Finding(Verdict.OK, "Commands", f"All {len(names)} are registered.")
    if missing != names:
        fix = "The bot registers them when it starts, and logs any field that Discord refuses."
        text = f"Discord lacks {', '.join(sorted(missing))}. {fix}"
        return Finding(Verdict.WARNING, "Commands", text)
    try:
        await sync.sync(tree)
        return Finding(Verdict.OK, "Commands", f"Registered all {len(tree.get_commands())}.")
    except sync.NotSynced as refusal:
        return Finding(Verdict.FAILURE, "Commands", f"Discord did not take them ({refusal}).")


def _code_grant(application: discord.AppInfo) -> Finding:
    if not application.bot_require_code_grant:
        return Finding(Verdict.OK, "Code grant", "Not required.")
    return Finding(
        Verdict.FAILURE,
        "Code grant",
        "Invite links cannot add the bot. In the Developer Portal, under Bot, "
        "switch off Requires OAuth2 Code Grant.",
    )


def _endpoint(application: discord.AppInfo) -> Finding:
    if not application.interactions_endpoint_url:
        return Finding(Verdict.OK, "Endpoint URL", "None, so commands reach the bot.")
    return Finding(
        Verdict.FAILURE,
        "Endpoint URL",
        "Commands go to a web address and never reach the bot. In the Developer Portal, "
        "under General Information, clear Interactions Endpoint URL.",
    )


def install_link(application: discord.AppInfo) -> Finding:
    defaults = application.install_params
    if (in_servers := application.guild_integration_config) and in_servers.oauth2_install_params:
        defaults = in_servers.oauth2_install_params
    if application.custom_install_url or defaults is None:
        return Finding(Verdict.OK, "Install link", "Discord provides none. The bot logs its own.")
    if "bot" in defaults.scopes:
        return Finding(Verdict.OK, "Install link", "It adds the bot.")
    return Finding(
        Verdict.WARNING,
        "Install link",
        "The Add App button adds the commands without the bot, which then cannot post by itself. "
        "Run `blackjack init`, or in the Developer Portal add the scope bot to Guild Install.",
    )


def _shards(application: discord.AppInfo, settings: Settings) -> Finding:
    servers = application.approximate_guild_count
    text = f"Servers: about {servers:,}. Shards: {settings.shard_count}."
    if servers <= _SERVERS_PER_SHARD * settings.shard_count:
        return Finding(Verdict.OK, "Shards", text)
    return Finding(Verdict.FAILURE, "Shards", f"{text} Set SHARD_COUNT to one per 2,000 servers.")
