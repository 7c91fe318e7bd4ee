"""What every shared game has in common: one public message, and perhaps a private one each."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol


class Kind(StrEnum):
    DUEL = "duel"
    PARTY = "party"
    CHALLENGE = "challenge"
    FACE_OFF = "face-off"
    DAILY_CARD = "daily card"


@dataclass(frozen=True)
class GameRef:
    """Which game a snapshot is of, how new it is, and where its public message is."""

    kind: Kind
    id: int
    place_id: int
    revision: int
    channel_id: int = 0
    message_id: int | None = None  # None until it has been posted.
    locale: str = "en"  # Of the public message.
    page: int = 0  # When this rises, each member who is to play gets a new private message.
    follows: int | None = None  # For a rematch, the first game that used these messages.

    @property
    def series_id(self) -> int:
        """The same for all games that use one set of messages."""
        return self.follows or self.id


class Snapshot(Protocol):
    @property
    def ref(self) -> GameRef: ...


class Claim(NamedTuple):
    """The right to send one new message, which only one process may hold."""

    user_id: int  # Whom the message is for, or 0 for everyone.
    topic: str
    seconds: int  # After which another process may try.
