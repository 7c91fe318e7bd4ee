"""The buttons of the settings and of /forget-me."""

from dataclasses import dataclass
from enum import IntEnum

from bot.core.press import Press


class Page(IntEnum):
    """Of the set-up panel. The numbers here and below appear in button ids."""

    MAIN = 0
    NIGHT = 1
    MORE = 2


class Choice(IntEnum):
    """Which of the panel's menus a choice is from."""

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
class Choose(Press):
    name = "setup.choose"
    option: Choice
    value: int


@dataclass(frozen=True)
class PlayFriend(Press):
    name = "face.pick"
