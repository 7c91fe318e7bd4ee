"""The buttons of challenges and face-offs."""

from dataclasses import dataclass

from bot.screens.presses.solitaire import PlaceCard
from bot.transport.press import Press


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
