"""The buttons of the settings and of /forget-me."""

from dataclasses import dataclass
from enum import IntEnum

from bot.core.press import Press


class Page(IntEnum):
    """Of the set-up panel. The numbers here and below appear in button ids."""

    MAIN = 0
    NIGHT = 1
    MORE = 2


class Option(IntEnum):
    LANGUAGE = 0
    PRIVATE = 1
    DAILY_CARD = 2
    DUEL_RULES = 3
    FIRST_TO = 4
    POST_HOUR = 5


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


@dataclass(frozen=True)
class MoreHelp(Press):
    name = "help.more"


@dataclass(frozen=True)
class SetUp(Press):
    name = "setup.open"


@dataclass(frozen=True)
class ShowPage(Press):
    name = "setup.page"
    page: Page


@dataclass(frozen=True)
class AskZone(Press):
    name = "setup.zone"


@dataclass(frozen=True)
class FindZone(Press):
    name = "setup.city"


@dataclass(frozen=True)
class ChooseZone(Press):
    name = "setup.clock"
    zone: int  # A checksum of its name.


@dataclass(frozen=True)
class PickDailyChannel(Press):
    name = "setup.daily"


@dataclass(frozen=True)
class PickChampionRole(Press):
    name = "setup.champion"


@dataclass(frozen=True)
class CreateChampionRole(Press):
    name = "setup.create"


@dataclass(frozen=True)
class UseRoleAnyway(Press):
    """Accepts a role whose powers in hidden channels could not be checked."""

    name = "setup.anyway"
    role: int


@dataclass(frozen=True)
class Choose(Press):
    name = "setup.choose"
    option: Option
    value: int


@dataclass(frozen=True)
class AskNight(Press):
    name = "night.ask"


@dataclass(frozen=True)
class SaveNight(Press):
    name = "night.save"


@dataclass(frozen=True)
class PickNightChannel(Press):
    name = "night.channel"


@dataclass(frozen=True)
class PickNightRole(Press):
    name = "night.role"


@dataclass(frozen=True)
class StopNight(Press):
    name = "night.off"


@dataclass(frozen=True)
class ResumeNight(Press):
    name = "night.resume"


@dataclass(frozen=True)
class SkipNight(Press):
    """A start of 0 takes the skip back. Any other skips the night that is next when pressed."""

    name = "night.skip"
    start: int


@dataclass(frozen=True)
class PickTimeInPanel(PickNightTime):
    """The same, but the night stays in its channel."""

    name = "night.hour"
