"""The buttons of a party."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class CallParty(Press):
    name = "party.call"


@dataclass(frozen=True)
class Join(Press):
    name = "party.join"
    party: int


@dataclass(frozen=True)
class Leave(Press):
    name = "party.leave"
    party: int


@dataclass(frozen=True)
class DealNext(Press):
    name = "party.deal"
    party: int
    after_round: int


@dataclass(frozen=True)
class MyBoard(Press):
    name = "party.board"
    party: int


@dataclass(frozen=True)
class PlaceInParty(Press):
    name = "party.place"
    is_move = True
    game: int
    version: int
    slot: int


@dataclass(frozen=True)
class PartyAgain(Press):
    name = "party.again"
    party: int
