"""A server's weekly game night, which keeps its local time whatever the clocks or the zone do."""

import zlib
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum, IntEnum, StrEnum
from zoneinfo import ZoneInfo

from bot.core.calendar import DAY
from bot.core.problems import Problem
from bot.language import translatable

GAME_NIGHT = "game night"  # The name of its owed work, and of its setting.
LOBBY_SECONDS = 10 * 60
SAME_NIGHT = 12 * 3600  # Two starts within this many seconds are one occurrence.
EMPTY_NIGHTS = 3  # After this many in a row with too few players, it pauses.
_LOBBIES_A_SECOND = 15  # Well within the 50 requests that Discord allows.


class LobbyChange(StrEnum):
    """What a change to the game night did to a lobby that had been posted."""

    MOVED = translatable("The open lobby starts at the new time, with its players.")
    MOVED_CHANNEL = translatable("The open lobby moves to the new channel, with its players.")
    CALLED_OFF = translatable("The open lobby is called off.")


class NightDenial(Enum):
    NIGHT_NEEDS_DAY_AND_TIME = translatable("A new game night needs both `day` and `time`.")
    UNKNOWN_TIME = translatable(
        "I can't read that time, so nothing changed. Type it like `20:00` or `8pm`, with no "
        "time zone: I use the one in `/settings`."
    )
    NIGHT_ON_AND_OFF = translatable("Use `off` alone, or leave it out to set a game night.")
    EVERYONE_IS_NOT_PINGED = translatable(
        "I don't ping everyone, so nothing changed. Pick a role that members can choose to have."
    )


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
    skipped_week: date | None = None  # The Monday of a week whose night is not to be held.
    changed_at: int = 0  # Only the nights since then count towards a pause.

    def week_of(self, start: int, zone: str) -> date:
        """The Monday of the week to which one of its starts belongs."""
        local = datetime.fromtimestamp(start, ZoneInfo(zone)) - timedelta(minutes=self.time)
        return local.date() - self.weekday * DAY

    def skipped_start(self, zone: str) -> int | None:
        """When the skipped week's night would start, wherever in that week it has moved."""
        week = self.skipped_week
        return self.start_on(week + self.weekday * DAY, zone) if week else None

    def start_on(self, day: date, zone: str) -> int:
        """A time that summer time skips comes an hour later, and one it repeats comes once."""
        local = datetime.combine(day, time(), ZoneInfo(zone)) + timedelta(minutes=self.time)
        return int(local.timestamp())

    def start_after(self, moment: int, zone: str) -> int:
        day = datetime.fromtimestamp(moment, ZoneInfo(zone)).date() - DAY
        day += (self.weekday - day.weekday()) % 7 * DAY
        start = self.start_on(day, zone)
        return start if start > moment else self.start_on(day + 7 * DAY, zone)

    def opening(self, start: int, servers: int) -> int:
        """When a lobby opens. With more servers than ten minutes can serve, some open earlier."""
        spread = servers // _LOBBIES_A_SECOND - LOBBY_SECONDS
        turn = zlib.crc32(str(self.place_id).encode()) % spread if spread > 0 else 0
        return start - LOBBY_SECONDS - turn


@dataclass(frozen=True)
class NightStatus:
    """A server's game night as the panel shows it."""

    night: Night | None
    next_start: int | None = None  # None while it is paused.
    problem: Problem | None = None
    has_lost_its_role: bool = False


@dataclass(frozen=True)
class NightChanges:
    """None leaves a part as it is, and 0 clears the role. Any change ends a pause."""

    weekday: Weekday | None = None
    time: int | None = None
    deals: int | None = None
    minutes: int | None = None
    role_id: int | None = None
    channel_id: int | None = None
    skips: bool | None = None  # Whether the next night is to be skipped.
    moment: int | None = None  # In place of the time: one that was given in Discord's own form.
