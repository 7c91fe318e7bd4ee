"""The buttons of boards, results, lessons and /forget-me."""

from dataclasses import dataclass

from bot.transport.press import Press


@dataclass(frozen=True)
class PlaceCard(Press):
    name = "sol.place"
    game: int
    version: int
    slot: int


@dataclass(frozen=True)
class Hint(Press):
    name = "sol.hint"
    game: int
    version: int


@dataclass(frozen=True)
class WarnOfHint(Press):
    name = "sol.warn"
    game: int
    version: int


@dataclass(frozen=True)
class AskToQuit(Press):
    name = "sol.ask"
    game: int
    version: int


@dataclass(frozen=True)
class Quit(Press):
    name = "sol.quit"
    game: int
    version: int


@dataclass(frozen=True)
class ShowBoard(Press):
    name = "sol.show"
    game: int


@dataclass(frozen=True)
class PlayAgain(Press):
    name = "sol.again"
    game: int


@dataclass(frozen=True)
class StartSolitaire(Press):
    name = "sol.start"


@dataclass(frozen=True)
class Compare(Press):
    name = "sol.compare"
    game: int


@dataclass(frozen=True)
class SolitaireRules(Press):
    name = "sol.rules"


@dataclass(frozen=True)
class Learn(Press):
    name = "learn.open"


@dataclass(frozen=True)
class ShowLesson(Press):
    name = "learn.show"
    lesson: int


@dataclass(frozen=True)
class PickInLesson(Press):
    name = "learn.pick"
    lesson: int
    slot: int


@dataclass(frozen=True)
class Forget(Press):
    name = "forget.yes"
    member: int


@dataclass(frozen=True)
class Keep(Press):
    name = "forget.no"
