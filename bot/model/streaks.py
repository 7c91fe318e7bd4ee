"""Runs of daily games. One missed day in seven is forgiven, and adds nothing."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date

from bot.model.calendar import DAY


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
