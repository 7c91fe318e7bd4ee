"""The buttons of boards and results."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class PlaceCard(Press):
    name = "sol.place"
    is_move = True
    game: int
    version: int
    slot: int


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
class CompareWith(Press):
    name = "review.compare"
    game: int
    with_coach: int


@dataclass(frozen=True)
class PlaceInChallenge(PlaceCard):
    name = "friends.place"


@dataclass(frozen=True)
class CompareInContest(Press):
    name = "contest.compare"
    contest: int
    round: int
