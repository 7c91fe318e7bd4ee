"""The modes in which solitaire is played, and all that differs between them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.core.games import Kind
from bot.core.press import Press
from bot.features.contests.presses import PlaceInChallenge, PlaceInParty
from bot.features.solitaire.presses import PlaceCard
from bot.language import translatable


class Mode(StrEnum):
    """The values are stored."""

    FREE = "free"
    DAILY = "daily"
    PARTY = "party"
    CHALLENGE = "challenge"
    FACE_OFF = "face-off"
    CUP = "cup pair"

    @property
    def rules(self) -> "ModeRules":
        return _RULES[self]


class WhenLate(Enum):
    """What a move after the deadline does."""

    COUNTS = auto()
    ENDS_UNSCORED = auto()
    COMPLETES = auto()  # The last cards go into the lowest free slots.


class RivalScore(Enum):
    NONE = auto()
    TO_BEAT = auto()
    SECRET = auto()  # Until both have finished. The first to finish gets a ping with the result.


@dataclass(frozen=True)
class ModeRules:
    heading: str
    slot_press: Callable[[int, int, int], Press]
    is_practice: bool = (
        False  # Nobody else has these cards, so hints and public boards are allowed.
    )
    may_quit: bool = True
    sets_records: bool = True
    when_late: WhenLate = WhenLate.COUNTS
    rival: RivalScore = RivalScore.NONE
    at_finish: Kind | None = None  # The contest whose public message then changes.
    notes_idling: bool = False
    is_knockout: bool = False  # One of two must go on, so a tie is broken and a no-show loses.


_RULES = {
    Mode.FREE: ModeRules(translatable("Solitaire"), PlaceCard, is_practice=True),
    Mode.DAILY: ModeRules(translatable("Daily deal, {day}"), PlaceCard),
    Mode.PARTY: ModeRules(
        translatable("Party, deal {number} of {total}"),
        PlaceInParty,
        may_quit=False,
        notes_idling=True,
    ),
    Mode.CHALLENGE: ModeRules(
        translatable("A friend's challenge"),
        PlaceInChallenge,
        sets_records=False,  # Its maker could have told the cards.
        when_late=WhenLate.ENDS_UNSCORED,
        rival=RivalScore.TO_BEAT,
        at_finish=Kind.CHALLENGE,
    ),
    Mode.FACE_OFF: ModeRules(
        translatable("Face-off with {name}"),
        PlaceInChallenge,
        may_quit=False,
        when_late=WhenLate.COMPLETES,
        rival=RivalScore.SECRET,
        at_finish=Kind.FACE_OFF,
    ),
    Mode.CUP: ModeRules(  # Its cup completes a late board, since it may yet give time back.
        translatable("Cup, against {name}"),
        PlaceInChallenge,
        may_quit=False,
        rival=RivalScore.SECRET,
        at_finish=Kind.CUP_PAIR,
        is_knockout=True,
    ),
}
FACE_OFFS = [mode.value for mode in Mode if mode.rules.rival is RivalScore.SECRET]
