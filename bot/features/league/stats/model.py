"""A member's statistics, and whether their play has really changed."""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean, variance
from typing import NamedTuple

from bot.core.calendar import DAY
from bot.core.members import Member, Tally
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.model import SolitaireGame, Status

REPLAYED = 200  # Honours need each game played through, so only this many are looked at.
_LEAST_FOR_A_TREND = 10  # Games.
_STANDARD_ERRORS = 2.5
_LEAST_CHANGE = 0.5  # Points a game.


@dataclass(frozen=True)
class Counts:
    """A member's results against others."""

    duels: Tally = field(default_factory=Tally)
    against_dealer: Tally = field(default_factory=Tally)
    face_offs: Tally = field(default_factory=Tally)
    nights_won: int = 0
    cups_won: int = 0
    best_run: int = 0  # Of puzzles.
    as_text: bool = False  # Whether whoever asked for them reads text.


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
    hinted: int
    against_par: float | None
    given_away: Sequence[float]  # In recent games, oldest first.
    commonest_mistake: str | None
    streak: int
    best_streak: int
    best_run: int
    counts: Counts
    titles: Sequence[date]  # The months that they won, newest first.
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


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def streak(played: Set[date], today: date, excused: Set[date]) -> Streak:
    """The streak as it stands on `today`, which is not missed until it is over."""
    current = best = 0
    forgiven: date | None = None
    day = min(played, default=today)
    while day <= today:
        if day in played:
            current += 1
            best = max(best, current)
        elif current and day != today and day not in excused:
            if forgiven and day - forgiven < 7 * DAY:
                current, forgiven = 0, None
            else:
                forgiven = day
        day += DAY
    return Streak(current, best)
