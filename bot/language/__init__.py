"""Whole sentences in a member's language, from the gettext catalogues in this folder."""

import codecs
import gettext
import io
import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError, dates, lists, numbers
from babel.messages import Message, mofile, pofile

log = logging.getLogger(__name__)
CATALOGUES = Path(__file__).parent
# Babel knows these too, but loads 2 MB for each language that it is asked about.
_OWN_NAMES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt_BR": "Português",
    "ru": "Русский",
}


class Language:
    """Translates a message, then fills its {placeholders}.

    The messages are found by reading the source, so write each as one literal string.
    """

    def __init__(self, code: str, translations: gettext.NullTranslations) -> None:
        self.code = code
        self._translations = translations
        self._locale = Locale.parse("en_GB" if code == "en" else code)

    def say(self, message: str, /, **values: object) -> str:
        return self._translations.gettext(message).format(**values)

    def translate(self, message: str) -> str:
        """A message as it is, with no placeholder filled."""
        return self._translations.gettext(message)

    def say_as(self, use: str, message: str, /, **values: object) -> str:
        """For a short message whose translation depends on its `use`, such as "button"."""
        return self._translations.pgettext(use, message).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that suits `count`, which fills the placeholder {count}."""
        message = self._translations.ngettext(one, many, count)
        # Babel is slow to say what any language says of a small whole number.
        return message.format(count=count if count < 1000 else self.number(count), **values)

    def number(self, value: float, places: int = 0) -> str:
        """`1,200`, or with one place `3.5`."""
        return numbers.format_decimal(value, "#,##0." + "0" * places, self._locale)

    def signed(self, value: float) -> str:
        """`+1.5`, `-0.3`."""
        return numbers.format_decimal(value, "+0.0;-0.0", self._locale)

    def percent(self, share: float) -> str:
        """`68%` for 0.68."""
        return numbers.format_percent(share, locale=self._locale)

    def day(self, day: date) -> str:
        """`25 December`."""
        return dates.format_skeleton("MMMMd", day, locale=self._locale)

    def short_day(self, day: date) -> str:
        """`25 Dec`."""
        return dates.format_skeleton("MMMd", day, locale=self._locale)

    def month(self, day: date) -> str:
        """`December 2026`."""
        return dates.format_skeleton("yMMMM", day, locale=self._locale)

    def month_name(self, day: date) -> str:
        """`December`."""
        return dates.format_date(day, "LLLL", locale=self._locale)

    def all_of(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        return lists.format_list(list(items), locale=self._locale)


def translatable(message: str) -> str:
    """Mark a message for the catalogues where it is written, to be translated elsewhere."""
    return message


@cache
def codes() -> tuple[str, ...]:
    """English, and each language whose catalogue can be read."""
    return ("en", *(code for code in _catalogues() if _load(code) is not ENGLISH))


def names() -> dict[str, str]:
    """What each language calls itself, by code. Reading the catalogues would slow each start."""
    found = {}
    for code in "en", *_catalogues():
        with suppress(UnknownLocaleError, ValueError):
            name = _OWN_NAMES.get(code) or Locale.parse(code).language_name or code
            found[code] = name.capitalize()
    return found


def unreadable() -> list[str]:
    """The names of the catalogues whose languages get English instead."""
    return [f"{code}.po" for code in _catalogues() if code not in codes()]


@cache
def language_for(locale: str) -> Language:
    """The language for one of Discord's locales, such as `es-419`, or for one of `codes()`."""
    exact = locale.replace("-", "_")
    for code in exact, exact.partition("_")[0]:
        if code in _catalogues():
            return _load(code)
    return ENGLISH


def _catalogues() -> list[str]:
    return sorted(path.stem for path in CATALOGUES.glob("*.po"))


@cache
def _load(code: str) -> Language:
    try:
        return Language(code, _compile(CATALOGUES / f"{code}.po"))
    except UnicodeError:
        cause = "it is not saved as UTF-8"
    except Exception as error:  # Babel and gettext raise many kinds, and none should stop the bot.
        cause = str(error)
    log.warning("%s.po cannot be used (%s), so that language gets English.", code, cause)
    return ENGLISH


def _compile(path: Path) -> gettext.GNUTranslations:
    """Compiling here, in a few milliseconds, spares every kind of install a build step."""
    catalogue = pofile.read_po(path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines())
    for message in list(catalogue):
        if message.id and not _can_be_filled(message):
            log.warning(
                "%s has a wrong placeholder, so %r stays in English.", path.name, message.id
            )
            catalogue.delete(message.id, message.context)
    try:
        form_for = gettext.c2py(catalogue.plural_expr)
        is_sound = all(form_for(count) in range(catalogue.num_plurals) for count in range(200))
    except (ValueError, SyntaxError, ArithmeticError):
        is_sound = False
    if not is_sound:
        raise ValueError("its Plural-Forms line is wrong")
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def forms(text: str | Sequence[str] | None) -> list[str]:
    """A message's one text, or its plural forms."""
    if text is None or isinstance(text, str):
        return [text or ""]
    return list(text)


def _can_be_filled(message: Message) -> bool:
    values = dict.fromkeys(re.findall(r"{(\w+)}", forms(message.id)[-1]), "")
    if message.pluralizable:
        values["count"] = ""
    try:
        for translation in forms(message.string):
            translation.format(**values)
    except (LookupError, ValueError, AttributeError):
        return False
    return True


ENGLISH = Language("en", gettext.NullTranslations())
