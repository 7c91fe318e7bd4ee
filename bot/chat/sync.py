"""Registering the commands with Discord, with their descriptions in each language."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.chat.failures import TROUBLE, describe
from bot.language import ENGLISH, language_for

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
        translated = lang.translate(string.message)
        if len(translated) <= _LONGEST_TEXT:
            return translated if translated != string.message else None
        if (lang.code, string.message) not in self._too_long:
            self._too_long.add((lang.code, string.message))
            line = "%s.po has over %d characters for %r, so that stays in English."
            log.warning(line, lang.code, _LONGEST_TEXT, string.message)
        return None


async def register(tree: Tree, ids: dict[str, int], *, syncs: bool) -> None:
    """Fill in each command's id. Only the process that `syncs` may replace the commands."""
    if syncs:
        await tree.client.wait_until_ready()  # Translating them would hold up the start.
        try:
            ids |= await sync(tree)
            log.info("Synced %d commands.", len(tree.get_commands()))
            return
        except NotSynced as refusal:
            log.warning("Could not sync the commands (%s). Running on with any old ones.", refusal)
    with suppress(*TROUBLE):  # Without their ids, /help lists commands that cannot be tapped.
        ids |= {command.name: command.id for command in await tree.fetch_commands()}


async def sync(tree: Tree) -> dict[str, int]:
    """Replace the application's commands with the tree's, and return their ids."""
    try:
        try:
            return {command.name: command.id for command in await tree.sync()}
        except discord.HTTPException as error:
            if error.code != _ENTRY_POINT_IS_MISSING:
                raise
            return await _sync_beside_entry_point(tree)
    except app_commands.CommandSyncFailure as error:
        raise NotSynced(" ".join(str(error).split())) from None
    except TROUBLE as error:
        raise NotSynced(describe(error)) from None


async def _sync_beside_entry_point(tree: Tree) -> dict[str, int]:
    """Discord makes a command for an Activity, and refuses a sync that would remove it."""
    http, application_id = tree.client.http, tree.client.application_id
    assert tree.translator
    ours = [await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()]
    route = Route("GET", "/applications/{id}/commands", id=application_id)
    registered = await http.request(route, params={"with_localizations": 1})
    kept = [command for command in registered if command["type"] == _ENTRY_POINT]
    synced = await http.bulk_upsert_global_commands(application_id, [*ours, *kept])
    return {command["name"]: int(command["id"]) for command in synced}
