"""How a feature plugs in: lower code offers a list, and a feature adds to it in its `setup`.

To find who fills a list, search for `add(` followed by its name.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from bot.core.places import Place
from bot.core.screen import Button
from bot.language import Language

if TYPE_CHECKING:
    from bot.db.database import Transaction

T = TypeVar("T")


class PartList(Generic[T]):
    """Names one list, and the type of what goes in it."""


class _Added(NamedTuple):
    order: int
    module: str
    part: Any


class Parts:
    """All that the loaded features have added."""

    def __init__(self) -> None:
        self._lists: defaultdict[PartList[Any], list[_Added]] = defaultdict(list)
        self.loading = ""  # The module whose `setup` is running.
        self.switched_off: Parts | None = None  # What the features that are off would add.

    def add(self, to: PartList[T], part: T, *, order: int = 50) -> None:
        """A lower `order` comes earlier. Equal ones stay in the order in which they were added."""
        added = [*self._lists[to], _Added(order, self.loading, part)]
        self._lists[to] = sorted(added, key=lambda entry: entry.order)

    def of(self, wanted: PartList[T]) -> list[T]:
        return [entry.part for entry in self._lists.get(wanted, ())]

    def remove(self, module: str) -> None:
        """Take out what that module's `setup` added."""
        for name, added in self._lists.items():
            self._lists[name] = [entry for entry in added if entry.module != module]

    def with_switched_off(self) -> Parts:
        """These parts with those of the features that are off, which must forget a member too."""
        everything = Parts()
        for parts in filter(None, (self, self.switched_off)):
            for name, added in parts._lists.items():
                for entry in added:
                    everything.add(name, entry.part, order=entry.order)
        return everything

    def attach_to(self, tx: Transaction) -> None:
        tx.info["parts"] = self


def parts_of(tx: Transaction) -> Parts:
    """The service attaches the parts to each of its transactions."""
    parts: Parts = tx.info["parts"]
    return parts


class Room(Enum):
    """A screen of the bot's own, which other features add buttons to."""

    WELCOME_PLAY = auto()
    WELCOME = auto()
    HELP = auto()
    MORE_HELP = auto()
    RULES = auto()


@dataclass(frozen=True)
class Door:
    """A button that leads from one of those screens into a feature."""

    room: Room
    button: Callable[[Language], Button]
    sentence: str = ""  # Translatable. The welcome says it.
    needs_company: bool = False  # It is not shown in a DM with the bot.


def doors_in(parts: Parts, room: Room) -> list[Door]:
    return [door for door in parts.of(DOORS) if door.room is room]


def buttons_in(parts: Parts, room: Room, lang: Language) -> list[Button]:
    return [door.button(lang) for door in doors_in(parts, room)]


def note_upcoming_change(tx: Transaction, place_id: int, now: int) -> None:
    for react in parts_of(tx).of(ON_UPCOMING_CHANGE):
        react(tx, place_id, now)


class Switching(NamedTuple):
    """What a feature does as it is switched off or on again, so that its time off costs nobody."""

    feature: str  # Its name in FEATURES_OFF.
    when_off: Callable[[Transaction, int], None] = lambda tx, now: None
    when_back: Callable[[Transaction, int, int], None] = lambda tx, off_since, now: None


class ForgetOrder:
    """Every erasure takes its locks in this order, so that two cannot wait for each other."""

    RESULTS, GAMES_FOR_TWO, TOURNAMENTS, CONTESTS, POSTS = 10, 20, 30, 40, 50


DOORS: PartList[Door] = PartList()
# (tx, place, now, language): a line about something that is coming up there, or nothing.
UPCOMING: PartList[Callable[[Transaction, Place, int, Language], str]] = PartList()
# (tx, place's id, now): a line of `UPCOMING` may have changed, so whatever shows it is out of date.
ON_UPCOMING_CHANGE: PartList[Callable[[Transaction, int, int], None]] = PartList()
# (tx, member's id, now): a short piece of any long work that must come before a member is erased,
# such as closing overdue months. It is called again, in a new transaction, while it returns True.
BEFORE_FORGET: PartList[Callable[[Transaction, int, int], bool]] = PartList()
# (tx, member's id, now): runs just before the member's rows are erased.
ON_FORGET: PartList[Callable[[Transaction, int, int], None]] = PartList()
# (tx, now): hourly housekeeping. It is called again while it returns True.
ON_TIDY: PartList[Callable[[Transaction, int], bool | None]] = PartList()
# (tx, now): a backup has been restored, so what Discord shows may be out of date.
ON_RESTORE: PartList[Callable[[Transaction, int], None]] = PartList()
ON_SWITCH: PartList[Switching] = PartList()
