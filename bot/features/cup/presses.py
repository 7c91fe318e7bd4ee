"""The buttons of a cup."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class JoinCup(Press):
    name = "cup.join"
    cup: int


@dataclass(frozen=True)
class LeaveCup(Press):
    name = "cup.leave"
    cup: int


@dataclass(frozen=True)
class QuitCup(Press):
    """Answers the question that Leave asks once the cup has begun."""

    name = "cup.quit"
    cup: int


@dataclass(frozen=True)
class StartCup(Press):
    name = "cup.start"
    cup: int


@dataclass(frozen=True)
class AskToCancel(Press):
    name = "cup.ask"
    cup: int


@dataclass(frozen=True)
class CancelCup(Press):
    name = "cup.cancel"
    cup: int


@dataclass(frozen=True)
class PlayRound(Press):
    name = "cup.play"
    cup: int
