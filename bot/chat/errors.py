"""Turning an error into the member's private answer, and logging what is not their doing."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from discord import app_commands

from bot.chat.context import Unreadable
from bot.chat.router import Overloaded, TooFast
from bot.chat.show import NotPosted, NotShown, TooSlowForForm
from bot.core.denials import Denial, Denied
from bot.core.metrics import Metrics
from bot.core.press import UnknownButton
from bot.db.database import Unavailable
from bot.engine import Refusal
from bot.language import Language, translatable

log = logging.getLogger(__name__)


def explain(metrics: Metrics, error: Exception, lang: Language, request: str) -> str:
    match error:
        case Denied():
            if error.why is Denial.NO_SUCH_GAME:
                log.info("No stored game matches %r.", request)
            return lang.say(error.why.value)
        case TooFast():
            return lang.say(TOO_FAST)
        case Overloaded():
            metrics.errors["overloaded"] += 1
            return lang.say(OVERLOADED)
        case NotPosted():
            return lang.say(Denial.NOT_POSTED.value)
        case NotShown():
            return lang.say(NOT_SHOWN)
        case TooSlowForForm():
            return lang.say("Sorry, I was too slow to open the form. Please press again.")
        case Unavailable():
            metrics.errors["database"] += 1
            log.warning("The database is unavailable (%s).", error)
            return lang.say(NO_DATABASE)
        case UnknownButton() | Refusal():
            log.warning("Refused the unknown button %r.", request)
            return lang.say(UNKNOWN_BUTTON)
        case Unreadable():
            _warn_once(f"Could not read an interaction from Discord, because {error}.")
            return lang.say("Sorry, I couldn't read that. Nothing changed. Please try again.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            log.warning("Refused the outdated command %r.", request)
            return lang.say(OLD_COMMAND)
        case app_commands.TransformerError():
            return lang.say(BAD_CHOICE)
    metrics.errors["bug"] += 1
    log.error("%r failed.", request, exc_info=error)
    return lang.say(BUG)


@cache
def _warn_once(line: str) -> None:
    log.warning("%s More like it will not be logged.", line)


@contextmanager
def guard(metrics: Metrics, name: str) -> Iterator[None]:
    """Log a failure of work that nobody is waiting for, and carry on."""
    try:
        yield
    except Unavailable as error:
        metrics.errors["database"] += 1
        log.warning("%s: the database is unavailable (%s).", name, error)
    except Denied as denied:
        log.info("%s was put off (%s).", name, denied)
    except Exception:
        metrics.errors["bug"] += 1
        log.exception("%s failed.", name)


TOO_FAST = translatable("Easy there! That's a lot of presses. Wait a few seconds and try again.")
OVERLOADED = translatable("I'm very busy, so that wasn't played. Please try again in a minute.")
NO_DATABASE = translatable("I can't reach my saved games right now. Please try again in a moment.")
NOT_SHOWN = translatable(
    "I couldn't update that message, but nothing is lost. The same command brings back a game "
    "in play, and `/history` has every finished one."
)
UNKNOWN_BUTTON = translatable(
    "Sorry, I don't know that button. Nothing changed. Use the command again to go on."
)
OLD_COMMAND = translatable("Sorry, that command has changed. Reload Discord, then see `/help`.")
BAD_CHOICE = translatable("I can't use that choice. Pick one from the list.")
BUG = translatable("Sorry, something went wrong on my side. Please try again.")


def outdated(lang: Language) -> str:
    return lang.say("That message was out of date, so your press wasn't played. It is current now.")
