"""Registering the commands with Discord, with their descriptions in each language."""

import logging
from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.language import ENGLISH, language_for
from bot.transport.components import Json
from bot.transport.failures import TROUBLE, describe, field_errors

log = logging.getLogger(__name__)
Tree = app_commands.CommandTree[Any]
_TRANSLATED = (Location.command_description, Location.parameter_description, Location.choice_name)
_LONGEST_TEXT = 100
_ENTRY_POINT, _ENTRY_POINT_IS_MISSING = 4, 50240


class NotSynced(Exception):
    """Why Discord did not take the commands, naming any field that it refused."""


class Translator(app_commands.Translator):
    """Names stay as they are, so that a command is typed alike by everyone in a chat."""

    def __init__(self) -> None:
        self._too_long: set[tuple[str, str]] = set()

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        lang = language_for(locale.value)
        if lang is ENGLISH or context.location not in _TRANSLATED:
            return None
        translated = lang.say(string.message)
        if len(translated) <= _LONGEST_TEXT:
            return translated if translated != string.message else None
        if (lang.code, string.message) not in self._too_long:
            self._too_long.add((lang.code, string.message))
            line = "%s.po has over %d characters for %r, so that stays in English."
            log.warning(line, lang.code, _LONGEST_TEXT, string.message)
        return None


async def sync_or_warn(tree: Tree) -> None:
    try:
        log.info("Synced %d commands.", await sync(tree))
    except NotSynced as refusal:
        log.warning("Could not sync the commands (%s). Running on with any old ones.", refusal)


async def sync(tree: Tree) -> int:
    """Replace the application's commands with the tree's, and return their number."""
    commands = await wanted(tree)
    try:
        try:
            await _overwrite(tree.client, commands)
        except discord.HTTPException as error:
            if error.code != _ENTRY_POINT_IS_MISSING:
                raise
            # Discord makes this command for an Activity, and refuses a sync that would remove it.
            kept = [c for c in await registered(tree.client) if c.get("type") == _ENTRY_POINT]
            await _overwrite(tree.client, [*commands, *kept])
    except TROUBLE as error:
        raise NotSynced("; ".join([describe(error), *_refused_fields(error, commands)])) from None
    return len(commands)


async def wanted(tree: Tree) -> list[Json]:
    """The tree's commands as they are sent to Discord."""
    assert tree.translator
    return [await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()]


async def registered(client: discord.Client) -> list[Json]:
    """The application's commands as Discord has them now."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    commands: list[Json] = await client.http.request(route, params={"with_localizations": 1})
    return commands


async def _overwrite(client: discord.Client, commands: list[Any]) -> None:
    assert client.application_id
    await client.http.bulk_upsert_global_commands(client.application_id, commands)


def _refused_fields(error: Exception, commands: list[Json]) -> Iterator[str]:
    """Discord's positions, such as `3.options.0`, as names: `duel.options.rules`."""
    for path, problem in field_errors(getattr(error, "_errors", None)):
        part: Any = commands
        steps = []
        for step in path:
            if isinstance(part, list) and step.isdecimal() and int(step) < len(part):
                part = part[int(step)]
                steps.append(part.get("name", step) if isinstance(part, dict) else step)
            else:
                part = part.get(step) if isinstance(part, dict) else None
                steps.append(step)
        yield f"{'.'.join(steps) or 'all'}: {problem}"
