"""The features that an owner can switch off, and further modules that they want loaded."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bot.config.sources import BadSetting

ALWAYS_ON = ("solitaire", "duel", "records", "admin", "selftest")


@dataclass(frozen=True)
class Switch:
    """An optional feature. Its buttons are listed here, so that they are known when it is gone."""

    cog: str
    buttons: tuple[str, ...]  # What their ids begin with.
    needs: str | None = None


# Each comes after the one that it needs.
SWITCHES = {
    "learn": Switch(
        "learn", ("learn.", "puzzle.", "review.", "sol.review", "sol.hint", "sol.warn")
    ),
    "daily": Switch("daily", ("daily.", "recap.", "setup.")),
    "party": Switch("party", ("party.",)),
    "game-night": Switch("night", ("night.",), needs="party"),
    "challenge": Switch("challenge", ("friends.",)),
    "face-off": Switch("faceoff", ("face.",)),
    "cup": Switch("cup", ("cup.",), needs="face-off"),
}


def parse_off(text: str) -> tuple[str, ...]:
    """Names in any case, with commas or spaces between them, and with or without their hyphens."""
    by_letters = {name.replace("-", ""): name for name in SWITCHES}
    joined = re.sub(r"\b(game|face)\s+(night|off)\b", r"\1\2", text.lower())
    found = set()
    for word in _words(joined):
        if (name := by_letters.get(re.sub("[-_–/]", "", word))) is None:
            raise BadSetting(
                f"FEATURES_OFF names {word!r}. It takes any of: {', '.join(SWITCHES)}."
            )
        found.add(name)
    return tuple(name for name in SWITCHES if name in found)


def parse_extensions(text: str) -> tuple[str, ...]:
    """Modules' names. A file's path in the working folder, such as cogs/greeter.py, will do too."""
    modules = [re.sub(r"[/\\]", ".", re.sub(r"^\.[/\\]|\.py$", "", word)) for word in _words(text)]
    for module in modules:
        if not all(part.isidentifier() for part in module.split(".")):
            raise BadSetting(
                f"EXTENSIONS names {module!r}. Write a module's name, such as greeter."
            )
    return tuple(dict.fromkeys(modules))


def with_dependents(off: Collection[str]) -> dict[str, str]:
    """Every feature that is off, each with the words that say so in the log."""
    found: dict[str, str] = {}
    for name, switch in SWITCHES.items():
        if name in off:
            found[name] = name
        elif switch.needs in found:
            found[name] = f"{name} (it needs {switch.needs})"
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;'\"\[\]]+", text)
