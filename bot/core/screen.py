"""Messages as plain data, and a game's messages for each of its audiences."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.core.press import Press

GREEN, GOLD, GREY = 0x1F8B58, 0xFCCC40, 0x80848E


class Style(IntEnum):
    """A button's colour, by Discord's numbers."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Button(NamedTuple):
    label: str
    press: Press | None = None  # A button with no press is disabled.
    style: Style = Style.GREY


@dataclass(frozen=True)
class Picture:
    """An image with a caption below it.

    Where images cannot be sent, `draw` is not called, and the text from `instead` replaces both.
    """

    draw: Callable[[], bytes]
    alt: str
    instead: Callable[[], str] = str
    caption: str = ""


@dataclass(frozen=True)
class Divider:
    """A line across the message."""


@dataclass(frozen=True)
class Menu:
    """A list to choose from. Each choice acts as its button would."""

    choices: Sequence[Button]
    chosen: Press | None = None
    placeholder: str = ""


class Pick(Enum):
    USER = auto()
    CHANNEL = auto()
    ROLE = auto()


@dataclass(frozen=True)
class Picker:
    """Discord's own list of members, channels or roles. The choice is in `Context.picked`."""

    pick: Pick
    press: Press
    placeholder: str
    chosen: int | None = None
    may_clear: bool = False


@dataclass(frozen=True)
class Field:
    """A line of text to type, or with `choices` (labels by value) a list to choose from."""

    name: str
    label: str
    value: str = ""
    example: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """A modal. Sending it in is its press, with each field's text in `Context.answers`."""

    title: str
    press: Press
    fields: Sequence[Field]


Part = str | Picture | Divider | Menu | Picker | list[Button]


@dataclass(frozen=True)
class Pings:
    """Whom a new message notifies, of those whom it mentions. An edit notifies nobody."""

    users: Sequence[int] = ()
    roles: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)


@dataclass(frozen=True)
class Screen:
    parts: Sequence[Part]
    accent: int = GREEN
    as_text: bool = False
    pings: Pings = field(default_factory=Pings)


def note(text: str, ping: int | None = None) -> Screen:
    return Screen([text], GREY, pings=Pings([ping] if ping else []))


class Version(NamedTuple):
    """Orders what one message shows. The first field that differs decides."""

    game: int  # Its id, or without a game the request's. A newer one is greater.
    step: int = 0  # What outranks a move, such as which deal of a party it is.
    moves: int = 0
    revision: int = 0  # Any other change.


@dataclass(frozen=True)
class Frame:
    """What one message should show. It is built only if it is sent, and never over a later one."""

    version: Version
    build: Callable[[], Screen]
    opens: bool = False  # Whether a member who has no private message should be sent one.
    only_adds_time: bool = False  # It shows the same turn as the last, with a later deadline.


@dataclass(frozen=True)
class Address:
    place_id: int
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Notice:
    """A ping, posted once for its topic. It is built from a link to the game."""

    topic: str
    build: Callable[[str], Screen]
    stays: bool = False  # If not, it is deleted as soon as an update no longer lists it.


@dataclass(frozen=True)
class Update:
    """What a shared game's messages should show."""

    public: Frame | None  # None if the snapshot holds only one member's part of the game.
    private: Mapping[int, Frame] = field(default_factory=dict)
    awaited: Collection[int] = ()  # The members against whom a clock is running.
    # Builds the public ping for awaited members to whom no private message can be sent.
    call: Callable[[Sequence[int]], Notice] | None = None
    notices: Sequence[Notice] = ()
    posts_itself: bool = False  # No interaction is behind the game, so none will post it.
    is_result: bool = False  # It is worth a new message if the public one cannot be edited.
