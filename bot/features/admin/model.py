"""What the set-up panel and /help show, and the lists through which features add to them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from bot.core.owed import Debt
from bot.core.parts import PartList
from bot.core.places import Place
from bot.core.screen import Button, Part
from bot.core.visit import Visit
from bot.language import Language, translatable

if TYPE_CHECKING:
    from bot.db.database import Transaction

WELCOME, TIDYING = "welcome", "tidying"  # Kinds of owed work.
SERVER_LANGUAGE = "server"  # The choice of language that follows the server's own.
ZONE, OPTIONS = "zone", "options"  # The panel's own settings. Each feature names its own.


@dataclass(frozen=True)
class Panel:
    """What every part of the set-up panel is drawn from."""

    place: Place
    now: int
    failing: Sequence[Debt] = ()  # What Discord has refused, the latest first.
    invite_link: str = ""
    roles_link: str = ""  # The same, but it asks for Manage Roles too.
    # What the request that shows it has done, by the name of each setting.
    saved: Collection[str] = ()
    refused: Mapping[str, Enum] = field(default_factory=dict)  # A `Problem`, or a denial's reason.
    news: Sequence[str] = ()  # Translatable.
    zones: Sequence[str] = ()  # Those that match a typed city.


@dataclass(frozen=True)
class Drawn:
    """One feature's part of a page of the panel."""

    parts: Sequence[Part] = ()
    warning: str = ""  # For the top of the page.
    explains: Collection[Debt] = ()  # The failures that its parts tell of.


class RankChange(NamedTuple):
    """A member is about to be unranked, or to be ranked again."""

    place: Place
    user_id: int
    is_ranked: bool
    has_left: bool = False  # Discord says that they are no longer in the server.


class AdminDenial(Enum):
    NOT_A_MANAGER = translatable("That needs the **Manage Server** permission. Ask an admin.")
    NOT_A_FRIEND = translatable("Pick another member. To play me, press **Duel the dealer**.")
    UNKNOWN_ZONE = translatable(
        "I can't tell which time zone that is, so nothing changed. "
        "Type a big city and pick from the list."
    )


@dataclass(frozen=True)
class Waiting:
    """What there is for a member to go on with in a place."""

    has_company: bool
    has_game: bool
    rows: Sequence[list[Button]] = ()


# A row of buttons at the top of /help, for what is waiting for the member in a shared place.
WAITING: PartList[Callable[[Transaction, Visit, Language], list[Button]]] = PartList()
# (language, friend's id): a game to offer when a member has picked a friend in /help.
FRIEND_GAMES: PartList[Callable[[Language, int], list[Part]]] = PartList()
# (tx, before, after, now): a place's shared settings have changed. It may return news to show.
ON_SETTINGS: PartList[Callable[[Transaction, Place, Place, int], str | None]] = PartList()
ON_RANKING: PartList[Callable[[Transaction, RankChange, int], None]] = PartList()
