"""The buttons of the settings and of /forget-me."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class Forget(Press):
    name = "forget.yes"
    member: int


@dataclass(frozen=True)
class Keep(Press):
    name = "forget.no"


@dataclass(frozen=True)
class RecapHere(Press):
    name = "recap.here"


@dataclass(frozen=True)
class PickNightTime(Press):
    """Carries the command's other options. One that was left out is 0, or for the day, 7."""

    name = "night.time"
    weekday: int
    time: int
    deals: int
    minutes: int
    role: int
