"""Samples of reviews and puzzles."""

from dataclasses import replace

from bot.coach import puzzles, reasons, reviews
from bot.language import Language
from bot.model.people import Member, Player
from bot.model.puzzles import Position, Run
from bot.model.solitaires import (
    Board,
)
from bot.screens import (
    puzzle,
    review,
)
from bot.screens.samples.made_up import DECK, ID, ORDER, game_of
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me = members[0]
    mine = Board(game_of(me, 1), Player(), me)
    found = reviews.review(mine.game.state)
    worst = found.mistakes[0]
    reason = reasons.explain(worst.view, worst.best, worst.slot)
    run = Run(ID, Position(DECK, ORDER[:5]), right=(6,), length=2, best=7)
    solution = puzzles.solution(puzzles.Puzzle(run.position.state, run.right), 12)
    return {
        "Review": review.summary(lang, mine, found),
        "Mistake": review.retry(lang, mine, found, 0),
        "Mistake explained": review.answer(lang, mine, found, 0, reason, (worst.best, 0)),
        "Puzzle": puzzle.question(lang, run, as_text=False),
        "Puzzle missed": puzzle.answer(lang, replace(run, picked=12), solution, as_text=False),
    }
