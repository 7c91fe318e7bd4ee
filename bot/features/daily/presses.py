"""The buttons of the daily deal, its post and its settings."""

from dataclasses import dataclass

from bot.core.press import Press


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
class PickDailyChannel(Press):
    name = "setup.daily"


@dataclass(frozen=True)
class PickChampionRole(Press):
    name = "setup.champion"


@dataclass(frozen=True)
class CreateChampionRole(Press):
    name = "setup.create"


@dataclass(frozen=True)
class UseRoleAnyway(Press):
    """Accepts a role whose powers in hidden channels could not be checked."""

    name = "setup.anyway"
    role: int
