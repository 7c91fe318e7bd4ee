"""The buttons of the tables and the history."""

from dataclasses import dataclass

from bot.core.press import Press
from bot.features.records.model import Period


@dataclass(frozen=True)
class HistoryPage(Press):
    name = "history.page"
    page: int


@dataclass(frozen=True)
class Reopen(Press):
    name = "history.open"
    game: int


@dataclass(frozen=True)
class RankingTab(Press):
    name = "rank.table"
    asker: int
    period: Period


@dataclass(frozen=True)
class RankingPage(Press):
    name = "rank.page"
    asker: int
    period: Period
    page: int


@dataclass(frozen=True)
class SeasonPage(Press):
    name = "rank.month"
    asker: int
    year: int
    month: int
    page: int
