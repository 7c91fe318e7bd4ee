"""The buttons of parties, challenges and face-offs."""

from dataclasses import dataclass

from bot.core.press import Press
from bot.features.solitaire.presses import PlaceCard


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


@dataclass(frozen=True)
class ChallengeFriends(Press):
    name = "friends.ask"
    game: int


@dataclass(frozen=True)
class TakeChallenge(Press):
    name = "friends.play"
    challenge: int


@dataclass(frozen=True)
class PlaceInChallenge(PlaceCard):
    name = "friends.place"


@dataclass(frozen=True)
class PlayFaceOff(Press):
    name = "face.play"
    face_off: int


@dataclass(frozen=True)
class DeclineFaceOff(Press):
    name = "face.decline"
    face_off: int


@dataclass(frozen=True)
class FaceOffAgain(Press):
    name = "face.again"
    face_off: int


@dataclass(frozen=True)
class CompareInContest(Press):
    name = "contest.compare"
    contest: int
    round: int


@dataclass(frozen=True)
class PlayFriend(Press):
    name = "face.pick"


@dataclass(frozen=True)
class OpenFaceOff(Press):
    """Opens the member's board from a message other than the face-off's own."""

    name = "face.open"
    face_off: int
