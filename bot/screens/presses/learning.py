"""The buttons of reviews and puzzles."""

from dataclasses import dataclass

from bot.transport.press import Press


@dataclass(frozen=True)
class Review(Press):
    name = "sol.review"
    game: int


@dataclass(frozen=True)
class ReviewSummary(Press):
    name = "review.top"
    game: int


@dataclass(frozen=True)
class RetryMistake(Press):
    name = "review.try"
    game: int
    mistake: int


@dataclass(frozen=True)
class PickInReview(Press):
    name = "review.pick"
    game: int
    mistake: int
    slot: int


@dataclass(frozen=True)
class PreviousMistake(Press):
    name = "review.back"
    game: int
    mistake: int


@dataclass(frozen=True)
class CoachBoard(Press):
    name = "review.coach"
    game: int


@dataclass(frozen=True)
class OpenPuzzle(Press):
    name = "puzzle.open"


@dataclass(frozen=True)
class NextPuzzle(Press):
    name = "puzzle.next"


@dataclass(frozen=True)
class PickInPuzzle(Press):
    name = "puzzle.pick"
    puzzle: int
    slot: int
