"""A challenge as its card shows it, which is the same size however many have taken it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from bot.core.games import GameRef
from bot.core.lists import Result
from bot.core.members import Member
from bot.engine import SolitaireView
from bot.features.contests.model import Contest
from bot.features.solitaire.model import Board
from bot.language import translatable

CHALLENGE = "challenge"  # The name of its mode, and of its owed work.
MOST_LISTED = 20


class ChallengeDenial(Enum):
    CHALLENGE_CLOSED = translatable("That challenge has closed. Play `/solitaire` to set one.")
    CANNOT_CHALLENGE = translatable(
        "A challenge needs a `/solitaire` game that you finished without hints."
    )


@dataclass(frozen=True)
class Challenge:
    """Its best scores, and how many there are in all."""

    contest: Contest
    locale: str  # Of its card.
    host: tuple[Member, int] | None  # With the score to beat. None once they are forgotten.
    leaders: Sequence[Result]
    scores: int
    namesakes: Sequence[Member] = ()
    best_boards: Sequence[tuple[Member, SolitaireView]] = ()  # Two, once it has closed.
    board: Board | None = None  # Of the member who has just pressed, if they have one.

    @property
    def ref(self) -> GameRef:
        return self.contest.ref(self.locale)
