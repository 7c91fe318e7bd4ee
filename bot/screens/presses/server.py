"""The buttons of the daily, its recap and a server's settings."""

from dataclasses import dataclass

from bot.transport.press import Press


@dataclass(frozen=True)
class PlayDaily(Press):
    name = "daily.play"


@dataclass(frozen=True)
class Share(Press):
    name = "daily.share"
    game: int


@dataclass(frozen=True)
class RemindMe(Press):
    name = "recap.remind"


@dataclass(frozen=True)
class StopReminding(Press):
    name = "recap.stop"


@dataclass(frozen=True)
class RecapHere(Press):
    name = "recap.here"


@dataclass(frozen=True)
class PickNightTime(Press):
    """Carries the command's other options. One that was left out is 0, or for the day, 7."""

    name = "night.time"
    weekday: int
    time: int
    deals: int
    minutes: int
    role: int
