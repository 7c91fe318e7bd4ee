"""What the tables, the history and the statistics show."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, IntEnum, auto
from statistics import fmean, variance
from typing import TYPE_CHECKING, NamedTuple

from bot.core.calendar import Calendar
from bot.core.members import Member, Tally
from bot.core.parts import PartList
from bot.core.places import Place
from bot.core.visit import Visit
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.model import SolitaireGame, Status
from bot.features.solitaire.modes import Mode
from bot.language import Language

if TYPE_CHECKING:
    from bot.db.database import Transaction

PAGE = 10
MOST_PAGES = 1_000_000
NO_POSITIONS = range(1, 1)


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
class Asked:
    """Which page of a table a member wants."""

    visit: Visit
    place: Place
    lang: Language
    positions: range
    month: date | None = None


@dataclass(frozen=True)
class Sheet:
    """A page of one table, with the asker's own entry wherever it falls."""

    title: str
    ranking: Ranking
    for_asker: str = ""  # How they can get onto it, or what their figure came from.
    legend: Sequence[str] = ()
    season: Season | None = None


@dataclass(frozen=True)
class Table:
    period: Period
    label: str  # Translatable.
    read: Callable[[Transaction, Asked], Sheet]


@dataclass(frozen=True)
class Leaderboard:
    period: Period
    page: int  # From 0.
    sheet: Sheet
    tables: Sequence[Table]  # All that its menu offers.
    asker: Member
    is_private: bool
    locale: str


class Verdict(Enum):
    """How a game for two ended, for one of them."""

    WON = auto()
    LOST = auto()
    TIED = auto()

    @staticmethod
    def of(user_id: int, winner_id: int | None) -> Verdict:
        if winner_id is None:
            return Verdict.TIED
        return Verdict.WON if winner_id == user_id else Verdict.LOST


@dataclass(frozen=True)
class FaceOff:
    """The other side of a face-off. It has no score and no verdict until both have played."""

    friend: Member | None  # None once they are forgotten.
    is_open: bool
    score: int | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class PastSolitaire:
    id: int
    ended_at: int
    mode: Mode
    day: date | None  # Of a daily deal.
    hinted: bool
    score: int
    par: int | None
    face_off: FaceOff | None = None


@dataclass(frozen=True)
class PastDuel:
    id: int
    ended_at: int
    opponent: Member | None  # None for the dealer.
    verdict: Verdict
    hands: tuple[int, int] | None  # Won and lost, if it was a match.
    was_forfeited: bool


@dataclass(frozen=True)
class History:
    """One page, newest first."""

    games: list[PastSolitaire | PastDuel]
    page: int  # From 0.
    has_more: bool
    calendar: Calendar
    namesakes: Sequence[Member] = ()


def opponent_in(game: PastSolitaire | PastDuel) -> Member | None:
    if isinstance(game, PastDuel):
        return game.opponent
    return game.face_off.friend if game.face_off else None


REPLAYED = 200  # Honours need each game played through, so only this many are looked at.
_LEAST_FOR_A_TREND = 10  # Games.
_STANDARD_ERRORS = 2.5
_LEAST_CHANGE = 0.5  # Points a game.


@dataclass(frozen=True)
class Subject:
    """Whose statistics are wanted, with what has been read of them already."""

    place: Place
    user_id: int
    now: int
    lang: Language
    counts: Mapping[str, int]  # Their running counts, with `best_run` and `is_ranked`.
    games: Sequence[Played]

    def tally(self, prefix: str) -> Tally:
        return Tally(*(self.counts[prefix + name] for name in ("wins", "losses", "draws")))

    def titles(self, name: str) -> int:
        """A count that is hidden while the member is unranked."""
        return self.counts[name] if self.counts["is_ranked"] else 0


@dataclass(frozen=True)
class StatLines:
    """What one feature adds to each part of /stats."""

    titles: Sequence[str] = ()
    runs: Sequence[str] = ()
    tallies: Sequence[str] = ()


class Played(NamedTuple):
    """A finished game, as it is stored."""

    id: int
    ended_at: int
    day: date | None
    status: str
    hinted: bool
    score: int
    par: int | None
    given_away: float | None
    mistake: str | None
    deck: str
    moves: str

    def replayed(self) -> SolitaireGame:
        moves, status = tuple(map(int, self.moves.split())), Status(self.status)
        return SolitaireGame(
            self.id, 0, 0, self.deck, moves=moves, status=status, score=self.score, par=self.par
        )


@dataclass(frozen=True)
class Stats:
    """One member in one place. Hinted games are counted and set no record."""

    member: Member
    is_own: bool  # The member asked for them.
    scores: Mapping[int, int]  # Games by score.
    best_games: Sequence[tuple[int, date]]  # Each score, with its day.
    honours: Mapping[Honour, int]  # In the last `REPLAYED` games.
    usual: int | None
    earlier_usual: int | None  # Ten games ago, or else the first that they had.
    hinted: int
    against_par: float | None
    given_away: Sequence[float]  # In recent games, oldest first.
    commonest_mistake: str | None
    duels: Tally
    against_dealer: Tally
    best_table_run: int
    added: Sequence[StatLines]
    as_text: bool
    is_private: bool
    locale: str


class Trend(NamedTuple):
    """The means of the earlier and the later half of some games."""

    before: float
    now: float


def trend(games: Sequence[float]) -> Trend | None:
    """None unless the two halves differ by clearly more than the games' own scatter explains."""
    if len(games) < _LEAST_FOR_A_TREND:
        return None
    earlier, later = games[: len(games) // 2], games[len(games) // 2 :]
    noise = math.sqrt(variance(earlier) / len(earlier) + variance(later) / len(later))
    found = Trend(fmean(earlier), fmean(later))
    is_real = abs(found.now - found.before) >= max(_STANDARD_ERRORS * noise, _LEAST_CHANGE)
    return found if is_real else None


TABLES: PartList[Table] = PartList()
STATS: PartList[Callable[[Transaction, Subject], StatLines]] = PartList()
