"""A member's finished games of every kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.core.calendar import Calendar
from bot.core.members import Member
from bot.features.solitaire.modes import Mode


class Verdict(Enum):
    """How a game for two ended, for one of them."""

    WON = auto()
    LOST = auto()
    TIED = auto()

    @staticmethod
    def of(user_id: int, winner_id: int | None) -> "Verdict":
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
