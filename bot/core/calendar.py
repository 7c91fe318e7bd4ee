"""A place's days, which only go forward, one at a time, whatever its time zone does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(1)
_HOUR = 3600
_SHORTEST_DAY = 6 * _HOUR
_GRACE = 10 * 60  # So that a game begun at 23:59 can make the podium.


@dataclass(frozen=True)
class Calendar:
    """Days end at midnight in the zone, except for the few around a change of zone."""

    zone: str = "UTC"
    fixed_ends: Mapping[date, int] = field(default_factory=dict)
    short_days: frozenset[date] = frozenset()  # Cut short by a change, so no streak needs them.

    def end_of(self, day: date) -> int:
        return self.fixed_ends.get(day) or _midnight_after(day, self.zone)

    def day_at(self, now: int) -> date:
        # No two zones are more than two dates apart.
        day = datetime.fromtimestamp(now, ZoneInfo(self.zone)).date() + 2 * DAY
        while self.end_of(day - DAY) > now:
            day -= DAY
        return day

    def closes_at(self, day: date) -> int:
        """When the day's podium is known."""
        return self.end_of(day) + _GRACE

    def post_time(self, day: date, hour: int) -> int:
        """That hour of the day, kept within it, and no sooner than the day before has closed."""
        wanted = int(datetime.combine(day, time(hour), ZoneInfo(self.zone)).timestamp())
        return max(self.closes_at(day - DAY), min(wanted, self.end_of(day) - _HOUR))

    def last_closed_day(self, now: int) -> date:
        """The latest day whose podium is known."""
        yesterday = self.day_at(now) - DAY
        return yesterday - DAY if now < self.closes_at(yesterday) else yesterday

    def last_closed_month(self, now: int) -> date:
        """The latest month whose last day is closed."""
        return month_of(month_of(self.last_closed_day(now) + DAY) - DAY)

    def has_closed(self, month: date, now: int) -> bool:
        """A season closes with its last day."""
        return self.last_closed_month(now) >= month

    def moved_to(self, zone: str, now: int) -> "Calendar":
        """Today ends as promised. The days after it stretch or shrink to meet the new midnight."""
        today = self.day_at(now)
        ends = {day: self.end_of(day) for day in (today - DAY, today)}
        short = {day for day in self.short_days if day <= today}
        day = today
        while ends[day] != _midnight_after(day, zone):
            began = ends[day]
            day += DAY
            ends[day] = max(_midnight_after(day, zone), began + _SHORTEST_DAY)
            if ends[day] - began < 24 * _HOUR:
                short.add(day)
        return Calendar(zone, ends, frozenset(short))


def _midnight_after(day: date, zone: str) -> int:
    return int(datetime.combine(day + DAY, time(), ZoneInfo(zone)).timestamp())


def month_of(day: date) -> date:
    """A month is named by its first day."""
    return day.replace(day=1)


def month_after(month: date) -> date:
    return month_of(month + 31 * DAY)
