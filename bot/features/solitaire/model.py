"""One member's game of solitaire, alone or on a deal that others play too."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.core.members import Member, Player
from bot.engine import Deck, Solitaire, SolitaireView
from bot.engine.board import GRID
from bot.features.solitaire.modes import FREE_MODE, Mode, RivalScore
from bot.language import translatable

ASSESSING, PAR_OWED = "assessing", "par"  # Kinds of owed work.


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    LATE = "late"  # A daily game finished after the following day.
    TIMED_OUT = "timed out"  # Completed for the player when a party's or face-off's time ran out.
    QUIT = "quit"

    @property
    def was_played_out(self) -> bool:
        """Whether the player filled the grid themselves."""
        return self in (Status.FINISHED, Status.LATE)


class Posting(NamedTuple):
    """A public message."""

    channel_id: int
    message_id: int


_parsed = lru_cache(256)(Deck.parse)


@dataclass(frozen=True)
class SolitaireGame:
    id: int
    place_id: int
    user_id: int
    deck: str = field(repr=False)
    mode: Mode = FREE_MODE
    day: date | None = None  # Of a daily deal.
    contest_id: int | None = None  # Its contest, or the challenge that was made of it.
    round: int = 1  # Which of a party's deals it is.
    moves: tuple[int, ...] = ()
    status: Status = Status.PLAYING
    hinted: bool = False
    score: int | None = None
    par: int | None = None
    given_away: float | None = None
    missed_season: bool = False  # It ended after its month's champion was crowned.
    moved_at: int | None = None  # Noted only in a party.
    shared_by: int | None = None  # The request that posted its share card.
    shown_in: tuple[Posting, ...] = ()  # Where it was played in public, the latest last.
    is_private: bool = False  # A free game that is not to be shown unless its player asks.
    is_unseen: bool = False  # Its one try has not begun, because no board has been shown yet.
    awaits_result: bool = False  # Its player finished a face-off first, and is owed a ping.
    ended_at: int | None = None  # When it got its score. Games are compared in this order.
    is_best: bool = False  # It beat every game that its player had finished here before.
    is_first_win: bool = False  # It won a face-off, and its player had won none here before.
    usual: int | None = None  # Its player's usual score here before it. A hinted game has none.
    new_usual: int | None = None  # That score after it, if it had never been so high.

    @cached_property
    def state(self) -> Solitaire:
        return Solitaire(_parsed(self.deck), self.moves)

    @cached_property
    def view(self) -> SolitaireView:
        return self.state.view()

    @property
    def version(self) -> int:
        return len(self.moves)

    def awaits(self, version: int) -> bool:
        """Whether it is waiting for the move that a button of this version offers."""
        return self.status is Status.PLAYING and self.version == version

    def shown_at(self, posting: Posting) -> "SolitaireGame":
        return replace(self, shown_in=(*self.shown_apart_from(posting.message_id), posting))

    def shown_apart_from(self, message_id: int | None) -> tuple[Posting, ...]:
        return tuple(shown for shown in self.shown_in if shown.message_id != message_id)

    @property
    def needs_assessing(self) -> bool:
        """Every score gets its par. Only the moves of a game that was played out are judged."""
        if self.status.was_played_out:
            return self.given_away is None
        return self.score is not None and self.par is None


@dataclass(frozen=True)
class Rival:
    """Whom a challenge or a face-off is played against."""

    member: Member
    score: int | None = None  # None while it is secret, or not yet made.


class Walkover(Enum):
    """Why a player has won a knockout's face-off without beating a score."""

    NO_SHOW = auto()
    LEFT = auto()


@dataclass(frozen=True)
class Board:
    """A game with all that its owner's screen shows."""

    game: SolitaireGame
    player: Player
    owner: Member
    deadline: int | None = None  # Of its party's deal, its challenge or its face-off.
    rounds: int = 1  # Of its party. In a cup, those that are left, counting this one.
    winner_id: int | None = None  # Of its face-off, once that is decided.
    walkover: Walkover | None = None
    rival: Rival | None = None
    cut_at: int | None = None  # When its party stops waiting, unless its player moves.
    past_scores: Sequence[int] = ()  # Its player's here, oldest first. Read only for a last move.
    best_before: int | None = None  # Its player's here. Read only for a last move.
    days_par: int | None = None  # From another game of its daily deal. Read only for a last move.
    follows: int | None = None  # The finished game whose message it has just taken over.
    has_just_ended: bool = False
    was_outdated: bool = False  # The press was for an earlier card, and was not played.

    @property
    def is_called_off(self) -> bool:
        """Whether it was against a friend who has declined, or has been forgotten."""
        return self.game.mode.rival is RivalScore.SECRET and not (self.rival or self.winner_id)


class SolitaireDenial(Enum):
    NOT_YOUR_GAME = translatable(
        "That game belongs to someone else. Start your own with `/solitaire`."
    )
    NOT_FINISHED = translatable("That is only for someone who has finished these cards.")
    NO_HINTS = translatable(
        "There are no hints on cards that others play too. Practise with `/solitaire`."
    )
    TRY_SPENT = translatable(
        "You've had your try at these cards. Wait for the next deal, or play `/solitaire`."
    )


def timed_out(game: SolitaireGame, now: int) -> SolitaireGame:
    """An unfinished game's last cards go into the lowest free slots, so stalling never pays."""
    if game.status is not Status.PLAYING:
        return game
    if not game.moves:
        return replace(game, status=Status.QUIT)
    free = [slot for slot in GRID if slot not in game.moves]
    completed = replace(game, moves=(*game.moves, *free))
    return replace(completed, status=Status.TIMED_OUT, score=completed.view.score, ended_at=now)


def completed(game: SolitaireGame, now: int) -> SolitaireGame:
    """As in a party, but a board with no move is filled too: its first card has been seen."""
    if game.status is Status.PLAYING and not game.moves:
        game = replace(game, moves=(min(GRID),))
    return timed_out(game, now)


@dataclass(frozen=True)
class Comparison:
    """A finished game beside the best other game on the same deal."""

    board: Board
    rival: SolitaireGame | None
    rival_member: Member | None
    namesakes: Sequence[Member] = ()
