"""The buttons of the game night's page."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class PickNightTime(Press):
    """Carries the command's other options. One that was left out is 0, or for the day, 7."""

    name = "night.time"
    weekday: int
    time: int
    deals: int
    minutes: int
    role: int


@dataclass(frozen=True)
class AskNight(Press):
    name = "night.ask"


@dataclass(frozen=True)
class SaveNight(Press):
    name = "night.save"


@dataclass(frozen=True)
class PickNightChannel(Press):
    name = "night.channel"


@dataclass(frozen=True)
class PickNightRole(Press):
    name = "night.role"


@dataclass(frozen=True)
class StopNight(Press):
    name = "night.off"


@dataclass(frozen=True)
class ResumeNight(Press):
    name = "night.resume"


@dataclass(frozen=True)
class SkipNight(Press):
    """A start of 0 takes the skip back. Any other skips the night that is next when pressed."""

    name = "night.skip"
    start: int


@dataclass(frozen=True)
class PickTimeInPanel(PickNightTime):
    """The same, but the night stays in its channel."""

    name = "night.hour"
