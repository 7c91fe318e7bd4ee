"""The buttons of lessons, hints, reviews and puzzles."""

from dataclasses import dataclass

from bot.core.press import Press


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
    is_move = True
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
    is_move = True
    puzzle: int
    slot: int


@dataclass(frozen=True)
class Hint(Press):
    name = "sol.hint"
    game: int
    version: int


@dataclass(frozen=True)
class WarnOfHint(Press):
    name = "sol.warn"
    game: int
    version: int


@dataclass(frozen=True)
class Learn(Press):
    name = "learn.open"


@dataclass(frozen=True)
class ShowLesson(Press):
    name = "learn.show"
    lesson: int


@dataclass(frozen=True)
class PickInLesson(Press):
    name = "learn.pick"
    is_move = True
    lesson: int
    slot: int


@dataclass(frozen=True)
class Tips(Press):
    name = "learn.tips"
