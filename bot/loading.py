"""Loading the cogs: ours first, and then the owner's, which cannot stop the bot."""

import asyncio
import importlib
import logging
import pkgutil
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from discord import app_commands
from discord.ext import commands

from bot.config import BadSetting
from bot.config.features import ALWAYS_ON, SWITCHES, with_dependents
from bot.core.parts import Parts

log = logging.getLogger(__name__)

_OUR_FOLDER = Path(__file__).parents[1] / "cogs"
_SETUP_SECONDS = 5


@dataclass
class Loaded:
    """What became of each cog, for the log and the doctor."""

    features: list[str] = field(default_factory=list)
    off: dict[str, str] = field(default_factory=dict)  # Each with its words for the log.
    added: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # Each with why.

    @property
    def buttons_off(self) -> tuple[str, ...]:
        return tuple(prefix for name in self.off for prefix in SWITCHES[name].buttons)


async def load(
    bot: commands.AutoShardedBot, parts: Parts, off: Collection[str], more: Sequence[str]
) -> Loaded:
    """Raises `BadSetting` if one of our own cogs is hidden or broken."""
    loaded = _plan(off)
    for name in loaded.features:
        try:
            await bot.load_extension(f"cogs.{name}")
        except commands.ExtensionError as error:
            log.error("Loading cogs.%s failed.", name, exc_info=error.__cause__ or error)
            raise BadSetting(
                f"The bot's own cog {name} is broken. Mend it, or reinstall."
            ) from None
    if loaded.off:
        parts.switched_off = _parts_of([n for n in _plan(()).features if n not in loaded.features])
        log.info("Switched off: %s.", ", ".join(loaded.off.values()))
    for module in _added_modules(more):
        if why := await _load_added(bot, module):
            loaded.refused[module] = why
        else:
            loaded.added.append(module)
    return loaded


def parts_without_a_bot() -> Parts:
    """What our features add to transactions, for work that is done while the bot is stopped."""
    return _parts_of(_plan(()).features)


def _parts_of(features: Sequence[str]) -> Parts:
    parts = Parts()
    for name in features:
        if add_parts := getattr(importlib.import_module(f"cogs.{name}"), "add_parts", None):
            add_parts(parts)
    return parts


def _plan(off: Collection[str]) -> Loaded:
    """An optional feature whose cog has been deleted counts as switched off."""
    _our_package()
    present = _in_our_folder()
    deleted = [name for name, switch in SWITCHES.items() if switch.cog not in present]
    all_off = with_dependents([*off, *deleted])
    optional = [switch.cog for name, switch in SWITCHES.items() if name not in all_off]
    return Loaded([*ALWAYS_ON, *optional], all_off)


def _our_package() -> ModuleType:
    package = importlib.import_module("cogs")
    folder = Path(next(iter(package.__path__)))
    if folder.resolve() != _OUR_FOLDER.resolve():
        raise BadSetting(
            f"{folder} hides the bot's own cogs. Rename that folder or delete its __init__.py, "
            "and name your cogs in EXTENSIONS."
        )
    return package


def _in_our_folder() -> list[str]:
    found = pkgutil.iter_modules([str(_OUR_FOLDER)])
    return [module.name for module in found if not module.name.startswith("_")]


def _added_modules(named: Sequence[str]) -> list[str]:
    """Whatever else is in our own `cogs` folder, and then what EXTENSIONS names."""
    package, ours = _our_package(), {*ALWAYS_ON, *(switch.cog for switch in SWITCHES.values())}
    if named:  # The working folder comes last, so that nothing in it can hide another module.
        for path, folder in (sys.path, Path.cwd()), (package.__path__, Path.cwd() / "cogs"):
            if str(folder) not in path:
                path.append(str(folder))
    modules = dict.fromkeys([*(f"cogs.{name}" for name in _in_our_folder()), *named])
    return [module for module in modules if module not in {f"cogs.{name}" for name in ours}]


async def _load_added(bot: commands.AutoShardedBot, module: str) -> str | None:
    """Why it was left out, if it was."""
    before, cause = set(bot.cogs), None
    try:
        async with asyncio.timeout(_SETUP_SECONDS):
            await bot.load_extension(module)
        return None
    except TimeoutError:
        why = f"its setup did not end within {_SETUP_SECONDS} seconds"
    except (commands.ExtensionNotFound, ModuleNotFoundError):
        why = "it is not in the working folder or in any installed package"
    except commands.NoEntryPointError:
        why = "the module of that name has no setup function"
    except (Exception, SystemExit) as error:
        cause = error.__cause__ or error
        why = f"it raised {type(cause).__name__}"
        if isinstance(cause, ModuleNotFoundError):
            why = f"it needs the module {cause.name}, which is not installed"
        if isinstance(cause, app_commands.CommandAlreadyRegistered):
            why, cause = f"the bot already has a command /{cause.name}", None
    for name in set(bot.cogs) - before:
        await bot.remove_cog(name)
    log.error("The cog %s is left out, because %s.", module, why, exc_info=cause)
    return why
