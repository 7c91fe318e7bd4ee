"""Turning an error into the member's private answer, and logging what is not their doing."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from discord import app_commands

from bot.engine import Refusal
from bot.figures import Figures
from bot.language import Language
from bot.model.denials import Denied, Why
from bot.screens import errors
from bot.storage.database import Unavailable
from bot.transport.context import Unreadable
from bot.transport.press import UnknownButton
from bot.transport.router import Overloaded, TooFast
from bot.transport.show import NotPosted, NotShown, TooSlowForForm

log = logging.getLogger(__name__)


def explain(figures: Figures, error: Exception, lang: Language, request: str) -> str:
    match error:
        case Denied():
            if error.why is Why.NO_SUCH_GAME:
                log.info("No stored game matches %r.", request)
            return errors.denial(lang, error.why)
        case TooFast():
            return lang.say(errors.TOO_FAST)
        case Overloaded():
            figures.errors["overloaded"] += 1
            return lang.say(errors.OVERLOADED)
        case NotPosted():
            return errors.denial(lang, Why.NOT_POSTED)
        case NotShown():
            return lang.say(errors.NOT_SHOWN)
        case TooSlowForForm():
            return lang.say("Sorry, I was too slow to open the form. Please press again.")
        case Unavailable():
            figures.errors["database"] += 1
            log.warning("The database is unavailable (%s).", error)
            return lang.say(errors.NO_DATABASE)
        case UnknownButton() | Refusal():
            log.warning("Refused the unknown button %r.", request)
            return lang.say(errors.UNKNOWN_BUTTON)
        case Unreadable():
            _warn_once(f"Could not read an interaction from Discord, because {error}.")
            return lang.say("Sorry, I couldn't read that. Nothing changed. Please try again.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            log.warning("Refused the outdated command %r.", request)
            return lang.say(errors.OLD_COMMAND)
        case app_commands.TransformerError():
            return lang.say(errors.BAD_CHOICE)
    figures.errors["bug"] += 1
    log.error("%r failed.", request, exc_info=error)
    return lang.say(errors.BUG)


@cache
def _warn_once(line: str) -> None:
    log.warning("%s More like it will not be logged.", line)


@contextmanager
def guard(figures: Figures, name: str) -> Iterator[None]:
    """Log a failure of work that nobody is waiting for, and carry on."""
    try:
        yield
    except Unavailable as error:
        figures.errors["database"] += 1
        log.warning("%s: the database is unavailable (%s).", name, error)
    except Denied as denied:
        log.info("%s was put off (%s).", name, denied)
    except Exception:
        figures.errors["bug"] += 1
        log.exception("%s failed.", name)
