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
