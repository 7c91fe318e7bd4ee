"""Positions with a clear answer: one board, one card, one move."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.coach.effects import blackjack_slots
from bot.coach.reasons import Reason, commend, explain
from bot.coach.search import expected_scores
from bot.engine import Deck, Solitaire
from bot.engine.board import DISCARDS, SLOTS
from bot.engine.cards import ALL_CARDS
from bot.engine.totals import LIMIT

RIGHT_WITHIN = 0.25
WRONG_FROM = 1.0
FEWEST_CARDS = 4  # An emptier board gives the player nothing to read.
FEWEST_CHOICES = 3
CASUAL_COST = 0.75  # Boards are built from moves that cost less, as a good player's would be.
MOST_DEALS = 4


class Difficulty(NamedTuple):
    """From this level on: how far the answer leads, and whether it finishes a hand on 21."""

    level: int
    least_lead: float
    most_lead: float
    finishes_21: bool | None  # None allows either.


DIFFICULTIES = (
    Difficulty(0, 3.0, math.inf, finishes_21=True),
    Difficulty(2, 2.0, 3.0, finishes_21=None),
    Difficulty(5, 1.5, 2.5, finishes_21=False),
    Difficulty(9, WRONG_FROM, 1.5, finishes_21=False),
)


@dataclass(frozen=True)
class Puzzle:
    """The game before the move, and every slot that counts as right, in slot order."""

    game: Solitaire
    right: tuple[int, ...]


@dataclass(frozen=True)
class Solution:
    """The best slot, what the picked one cost beside it, and why."""

    best: int
    cost: float
    reason: Reason | None


def puzzle_at(game: Solitaire) -> Puzzle | None:
    """The position as a puzzle, if some slot is clearly wrong and none is in doubt."""
    if game.is_over:
        return None
    return _puzzle(game, _costs(game))


def generate(level: int, rng: random.Random, *, allow_discard: bool) -> Puzzle:
    """A puzzle from a fresh shuffle: obvious at level 0, and subtler as the level grows."""
    wanted = [difficulty for difficulty in DIFFICULTIES if difficulty.level <= level][-1]
    misfits: dict[Puzzle, float] = {}
    deals = 0
    # Nearly every deal holds a puzzle, so after a few the nearest fit will do.
    while deals < MOST_DEALS or not misfits:
        deals += 1
        for puzzle, costs in _puzzles_in_a_deal(rng):
            if allow_discard or not any(slot in DISCARDS for slot in puzzle.right):
                misfits[puzzle] = _misfit(puzzle, costs, wanted)
        if fitting := [puzzle for puzzle, misfit in misfits.items() if misfit == 0]:
            return rng.choice(fitting)
    return min(misfits, key=lambda puzzle: misfits[puzzle])


def solution(puzzle: Puzzle, picked: int) -> Solution:
    """Judge a pick. The reason is against it if it is wrong, and otherwise for it."""
    puzzle.game.place(picked)  # The engine refuses a slot that is taken or unknown.
    costs = _costs(puzzle.game)
    view, best = puzzle.game.view(), next(iter(costs))
    if picked not in puzzle.right:
        return Solution(best, costs[picked], explain(view, best, picked))
    rival = next((slot for slot in costs if slot not in puzzle.right), None)
    return Solution(best, costs[picked], commend(view, picked, rival))


def _costs(game: Solitaire) -> dict[int, float]:
    """The expected points that each free slot gives away, best first."""
    scores = expected_scores(game.view())
    best = max(scores.values())
    return {slot: best - score for slot, score in scores.items()}


def _puzzle(game: Solitaire, costs: dict[int, float]) -> Puzzle | None:
    right = sorted(slot for slot, cost in costs.items() if cost <= RIGHT_WITHIN)
    wrong = [cost for slot, cost in costs.items() if slot not in right]
    if not wrong or min(wrong) < WRONG_FROM:
        return None
    if set(blackjack_slots(game.view())) - set(right):  # Nobody should lose a run by making one.
        return None
    return Puzzle(game, tuple(right))


def _puzzles_in_a_deal(rng: random.Random) -> Iterator[tuple[Puzzle, dict[int, float]]]:
    """Play a new deal well but not perfectly, and give each position that is worth asking."""
    game = Solitaire(Deck(rng.sample(ALL_CARDS, len(SLOTS))))
    while not game.is_over:
        costs = _costs(game)
        spare = [slot for slot in costs if slot in DISCARDS][1:]
        choices = [slot for slot in costs if slot not in spare]
        puzzle = _puzzle(game, costs)
        if puzzle and len(game.moves) >= FEWEST_CARDS and len(choices) >= FEWEST_CHOICES:
            yield puzzle, costs
        game = game.place(rng.choice([slot for slot in choices if costs[slot] < CASUAL_COST]))


def _misfit(puzzle: Puzzle, costs: dict[int, float], wanted: Difficulty) -> float:
    """How far a puzzle is from a difficulty, roughly in points of lead."""
    lead = min(cost for slot, cost in costs.items() if slot not in puzzle.right)
    misfit = max(wanted.least_lead - lead, lead - wanted.most_lead, 0)
    if wanted.finishes_21 is not None and wanted.finishes_21 != _finishes_21(puzzle):
        misfit += 1
    return misfit


def _finishes_21(puzzle: Puzzle) -> bool:
    return any(
        slot in hand.slots and hand.is_full and hand.total.value == LIMIT
        for slot in puzzle.right
        for hand in puzzle.game.place(slot).view().hands
    )
