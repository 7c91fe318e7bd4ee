"""A server's weekly game night, which keeps its local time whatever the clocks or the zone do."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import IntEnum
from zoneinfo import ZoneInfo

from bot.model.calendar import DAY
from bot.model.problems import Problem

LOBBY_SECONDS = 10 * 60


class Weekday(IntEnum):
    """Numbered as `date.weekday` does. The numbers appear in button ids."""

    MONDAY = 0
    TUESDAY = 1
    WEDNESDAY = 2
    THURSDAY = 3
    FRIDAY = 4
    SATURDAY = 5
    SUNDAY = 6


@dataclass(frozen=True)
class Night:
    place_id: int
    channel_id: int
    weekday: Weekday
    time: int  # Minutes into the day, by the server's clocks.
    deals: int
    minutes: int
    role_id: int | None = None
    last_day: date | None = None  # Of the last night that was opened.
    problem: Problem | None = None  # Why that one could not be posted.

    def start_on(self, day: date, zone: str) -> int:
        """A time that summer time skips comes an hour later, and one it repeats comes once."""
        local = datetime.combine(day, time(), ZoneInfo(zone)) + timedelta(minutes=self.time)
        return int(local.timestamp())

    def next_day(self, zone: str, now: int) -> date:
        """The day of the first night that has neither been opened nor passed its start."""
        day = datetime.fromtimestamp(now, ZoneInfo(zone)).date() - DAY
        if self.last_day:
            day = max(day, self.last_day + DAY)
        day += (self.weekday - day.weekday()) % 7 * DAY
        return day if self.start_on(day, zone) > now else day + 7 * DAY

    def next_opening(self, zone: str, now: int) -> int:
        """When the next lobby is due, which is in the past if it is late."""
        return self.start_on(self.next_day(zone, now), zone) - LOBBY_SECONDS

    def next_start(self, zone: str, now: int) -> int:
        """When players are next expected, counting a lobby that is open."""
        if self.last_day and 0 < self.start_on(self.last_day, zone) - now <= LOBBY_SECONDS:
            return self.start_on(self.last_day, zone)
        return self.start_on(self.next_day(zone, now), zone)


@dataclass(frozen=True)
class NightChanges:
    """A day with a time makes a new night, here. Otherwise None leaves a part as it is."""

    weekday: Weekday | None = None
    time: int | None = None
    deals: int | None = None
    minutes: int | None = None
    role_id: int | None = None
