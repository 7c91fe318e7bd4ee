"""The buttons of a face-off."""

from dataclasses import dataclass

from bot.core.press import Press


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
class OpenFaceOff(Press):
    """Opens the member's board from a message other than the face-off's own."""

    name = "face.open"
    face_off: int


@dataclass(frozen=True)
class OfferFaceOff(Press):
    name = "face.offer"
    friend: int
