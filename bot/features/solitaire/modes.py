"""A mode of solitaire: all that differs between a free game, a daily, a party's deal and the rest.

A feature adds its mode to `MODES`. Every game of every mode is then played by `service.place_card`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from bot.core.parts import PartList, parts_of
from bot.core.press import Press
from bot.core.screen import Button
from bot.core.visit import Visit
from bot.features.solitaire.presses import PlaceCard
from bot.language import Language, translatable

if TYPE_CHECKING:
    from bot.coach.reviews import Assessment
    from bot.db.database import Transaction
    from bot.features.solitaire.model import Board, SolitaireGame


class WhenLate(Enum):
    """What a move after the deadline does."""

    COUNTS = auto()
    ENDS_UNSCORED = auto()
    COMPLETES = auto()  # The last cards go into the lowest free slots.


class RivalScore(Enum):
    NONE = auto()
    TO_BEAT = auto()
    SECRET = auto()  # Until both have finished.


@dataclass(frozen=True)
class Addition:
    """What a mode adds to a result, in the order in which it is shown."""

    verdict: str = ""  # Who won.
    marks: Sequence[str] = ()  # The names of honours that only this mode has.
    lines: Sequence[str] = ()
    caveats: Sequence[str] = ()
    beside_review: Sequence[Button] = ()
    rows: Sequence[list[Button]] = ()
    footer: str = ""
    last_row: Sequence[Button] = ()


def _unchanged(tx: Transaction, visit: Visit, board: Board) -> Board:
    return board


def _nothing(tx: Transaction, game: SolitaireGame, now: int) -> None:
    pass


@dataclass(frozen=True, repr=False)
class Mode:
    name: str  # It is stored with each game, so it never changes.
    heading: str  # Translatable. It may hold {day}, {number}, {total} and the rival's {name}.
    label: Callable[[Language], str]  # One word, for /history.
    slot_press: Callable[[int, int, int], Press] = PlaceCard
    is_practice: bool = False  # Nobody shares its cards: it may be public, and played again.
    allows_hints: bool = False
    may_quit: bool = True
    sets_records: bool = True
    when_late: WhenLate = WhenLate.COUNTS
    rival: RivalScore = RivalScore.NONE
    has_clock: bool = False  # A running clock, which needs to know when each player last moved.
    is_knockout: bool = False  # One of two must go on, so a tie is broken and a no-show loses.
    is_loaded: bool = True

    # What it adds to a board in play, as one line, and to a result.
    news: Callable[[Language, Board], str] = lambda lang, board: ""
    adds: Callable[[Language, Board], Addition] = lambda lang, board: Addition()

    # What it does in the transaction in which a board is first shown, is finished, is loaded again
    # after its end, or gets its par. The middle two return the board with what `adds` needs.
    on_seen: Callable[[Transaction, SolitaireGame, int], None] = _nothing
    on_finish: Callable[[Transaction, Visit, Board], Board] = _unchanged
    on_reload: Callable[[Transaction, Visit, Board], Board] = _unchanged
    on_par: Callable[[Transaction, SolitaireGame, int], None] = _nothing


FREE_MODE = Mode(
    "free",
    translatable("Solitaire"),
    lambda lang: lang.say_as("history", "Solo"),
    is_practice=True,
    allows_hints=True,
)

MODES: PartList[Mode] = PartList()
# Each is given the buttons so far, and returns them with its own.
BOARD_BUTTONS: PartList[Callable[[Language, Board, list[Button]], list[Button]]] = PartList()
RESULT_BUTTONS: PartList[Callable[[Language, Board, list[list[Button]]], list[list[Button]]]] = (
    PartList()
)
ON_ASSESSED: PartList[Callable[[Transaction, SolitaireGame, Assessment, int], None]] = PartList()


def mode_named(tx: Transaction, name: str) -> Mode:
    """The games of a feature that is off can still be looked at, but not played."""
    for mode in FREE_MODE, *parts_of(tx).of(MODES):
        if mode.name == name:
            return mode
    return Mode(name, FREE_MODE.heading, lambda lang: lang.say("Solitaire"), is_loaded=False)
