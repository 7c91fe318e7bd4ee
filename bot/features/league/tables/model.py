"""A leaderboard's tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from bot.core.members import Member, Tally

PAGE = 10
MOST_PAGES = 1_000_000
FIRST_PAGE, NO_POSITIONS = range(1, PAGE + 1), range(1, 1)


class Period(IntEnum):
    """The numbers appear in button ids, so they never change."""

    TODAY = 0
    WEEK = 1
    ALL_TIME = 2
    DUELS = 3
    MONTH = 4
    YESTERDAY = 5
    NIGHTS = 6


@dataclass(frozen=True)
class Points:
    total: int
    deals: int


@dataclass(frozen=True)
class Wins:
    nights: int


@dataclass(frozen=True)
class Entry:
    position: int  # From 1. Equal results share a rank but not a position.
    rank: int
    member: Member
    result: Points | Tally | Wins


@dataclass(frozen=True)
class Ranking:
    """Some entries of a ranking, and how many it has in all."""

    entries: list[Entry]
    size: int
    namesakes: Sequence[Member] = ()  # Who else here is called like any of the entries.

    @property
    def members(self) -> list[Member]:
        """All who must be told apart."""
        return [*self.namesakes, *(entry.member for entry in self.entries)]


@dataclass(frozen=True)
class Season:
    """Which month a leaderboard shows, and the months beside it that can be looked up."""

    month: date
    is_closed: bool
    earlier: date | None
    later: date | None


@dataclass(frozen=True)
class Leaderboard:
    period: Period
    page: int  # From 0.
    ranking: Ranking  # The page, and the asker's own entry wherever it falls.
    asker: Member
    can_join: bool  # Whether the asker could get onto it now.
    is_private: bool
    locale: str
    season: Season | None = None
