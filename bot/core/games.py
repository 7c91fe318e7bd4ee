"""What every game has in common, and what shared ones have: a public message, and posts."""

import secrets
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


@dataclass(frozen=True)
class GameRef:
    """Which game a snapshot is of, how new it is, and where its public message is."""

    kind: str
    id: int
    place_id: int
    revision: int
    channel_id: int = 0
    message_id: int | None = None  # None until it has been posted.
    locale: str = "en"  # Of the public message.
    page: int = 0  # When this rises, each member who is to play gets a new private message.
    follows: int | None = None  # For a rematch, the first game that used these messages.
    due_at: int | None = None  # When time alone will next change it.
    running_since: int | None = None  # When its clock last started, if a clock is running.
    is_watched: bool = False  # Players are waiting for `due_at`.

    @property
    def series_id(self) -> int:
        """The same for all games that use one set of messages."""
        return self.follows or self.id


class Snapshot(Protocol):
    @property
    def ref(self) -> GameRef: ...


class Purpose(StrEnum):
    """What becomes of a post. The values are stored."""

    NEWS = "news"  # It stays.
    WARNING = "warning"  # It is deleted once it is no longer true.
    FORMER = "former"  # It was a game's public message, and is to link to the present one.


@dataclass(frozen=True)
class Post:
    """A record of a public message, so that a restart neither posts it again nor forgets it."""

    subject: int  # The id of its game, or of its place.
    topic: str
    place_id: int
    channel_id: int
    purpose: Purpose = Purpose.NEWS
    tried_at: int = 0  # When it was first sent.
    message_id: int | None = None  # None until Discord confirms it, and 0 if it never will.


_DISCORD_EPOCH = 1_420_070_400
_IDS_A_SECOND = 1000 << 22


def fresh_id(now: int) -> int:
    """For a game that no request of its own begins."""
    return (now - _DISCORD_EPOCH) * _IDS_A_SECOND + secrets.randbelow(_IDS_A_SECOND)


def began_at(game_id: int) -> int:
    return game_id // _IDS_A_SECOND + _DISCORD_EPOCH
