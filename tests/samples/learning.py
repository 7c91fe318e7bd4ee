"""Samples of reviews and puzzles."""

from dataclasses import replace

from bot.coach import puzzles, reviews
from bot.core.members import Member, Player
from bot.core.screen import Screen
from bot.features.learn import presses
from bot.features.learn import puzzle_screens as puzzle
from bot.features.learn import review_screens as review
from bot.features.learn.model import Position, Run
from bot.features.solitaire.model import Board
from bot.language import Language
from tests.samples.made_up import DECK, ID, ORDER, game_of
from tests.samples.transitions import Transitions

_EXPLAINED = ["Mistake explained", "Mistake repeated", "Last mistake explained"]
TRANSITIONS: Transitions = {
    presses.Review: [],
    presses.ReviewSummary: ["Review"],
    presses.RetryMistake: ["Mistake", "Later mistake"],
    presses.PickInReview: _EXPLAINED,
    presses.PreviousMistake: _EXPLAINED,
    presses.CoachBoard: ["Coach's board"],
    presses.OpenPuzzle: [],
    presses.NextPuzzle: ["Puzzle", "Own puzzle"],
    presses.PickInPuzzle: ["Puzzle solved", "Puzzle missed"],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me = members[0]
    mine = Board(game_of(me, 1), Player(), me)
    found = reviews.review(mine.game.state)
    worst, last = found.mistakes[0], len(found.mistakes) - 1
    run = Run(ID, Position(DECK, ORDER[:5]), right=(6,), length=2, best=7)
    own = replace(run, position=replace(run.position, game_id=ID))

    def explained(number: int, tried: int | None) -> Screen:
        correction = reviews.correct(found.mistakes[number], tried)
        return review.answer(lang, mine, found, number, correction)

    def at_its_longest() -> Screen:
        late = found.mistakes[last - 1]
        correction = reviews.correct(late, late.slot)
        reason = correction.reason and replace(correction.reason, preferred=correction.better)
        return review.answer(lang, mine, found, last - 1, replace(correction, reason=reason))

    def answered(slot: int) -> Screen:
        solution = puzzles.solution(puzzles.Puzzle(run.position.state, run.right), slot)
        return puzzle.answer(lang, replace(run, picked=slot), solution, as_text=False)

    return {
        "Review": review.summary(lang, mine, found),
        "Mistake": review.retry(lang, mine, found, 0),
        "Later mistake": review.retry(lang, mine, found, last),
        "Mistake explained": explained(0, worst.best),
        "Mistake repeated": at_its_longest(),
        "Last mistake explained": explained(last, None),
        "Coach's board": review.coach_board(lang, mine, mine.game.view),
        "Puzzle": puzzle.question(lang, run, as_text=False),
        "Own puzzle": puzzle.question(lang, own, as_text=False),
        "Puzzle solved": answered(6),
        "Puzzle missed": answered(10),
    }
