import random

import pytest

from benchmarks.coach import deal
from bot.coach import expected_scores, puzzles, reviews
from bot.coach.puzzles import Solution, generate, puzzle_at, solution
from bot.coach.reasons import explain
from bot.engine import Deck, Refusal, Solitaire
from bot.engine.board import DISCARDS
from tests.support.games import DECK, finished


def costs(game):
    scores = expected_scores(game.view())
    return {slot: max(scores.values()) - score for slot, score in scores.items()}


def lead(puzzle):
    return min(cost for slot, cost in costs(puzzle.game).items() if slot not in puzzle.right)


def some(level, count=4, allow_discard=True):
    rng = random.Random(level)
    return [generate(level, rng, allow_discard=allow_discard) for _ in range(count)]


def test_a_position_is_a_puzzle_only_if_no_slot_is_in_doubt():
    fair = []
    for number in range(2):
        played = reviews.play(deal(number))
        for turn in range(len(played.moves)):
            game = Solitaire(played.deck, played.moves[:turn])
            right = {slot for slot, cost in costs(game).items() if cost <= 0.25}
            wrong = {slot for slot, cost in costs(game).items() if cost >= 1}
            fair.append(bool(wrong) and right | wrong == set(game.view().legal_slots))
            expected = puzzles.Puzzle(game, tuple(sorted(right))) if fair[-1] else None
            assert puzzle_at(game) == expected
    assert any(fair) and not all(fair)


def test_a_forced_move_and_a_finished_game_are_not_puzzles():
    assert puzzle_at(Solitaire(deal(0), tuple(range(2, 21)))) is None
    assert puzzle_at(finished()) is None


def test_the_first_puzzles_finish_a_21_and_lead_by_far():
    for puzzle in some(0):
        hands = puzzle.game.place(puzzle.right[0]).view().hands
        assert any(puzzle.right[0] in hand.slots and hand.points >= 7 for hand in hands)
        assert lead(puzzle) >= 3


def test_late_puzzles_are_subtle_but_fair_and_can_leave_out_discards():
    for puzzle in some(100, count=8, allow_discard=False):
        assert 1 <= lead(puzzle) < 1.75 and puzzle == puzzle_at(puzzle.game)
        assert len(puzzle.game.deck.cards) == 20 and len(puzzle.game.moves) >= 4
        assert len({min(slot, 17) for slot in puzzle.game.view().legal_slots}) >= 3
        assert not set(puzzle.right) & set(DISCARDS)


def test_every_free_discard_slot_is_right_if_one_is():
    discarding = [puzzle for puzzle in some(9, count=6) if puzzle.right[-1] in DISCARDS]
    assert discarding
    for puzzle in discarding:
        assert set(DISCARDS) - set(puzzle.game.moves) <= set(puzzle.right)


def test_a_seed_repeats_a_puzzle():
    assert some(3, count=1) == some(3, count=1)


def test_a_level_that_no_deal_suits_still_ends_with_a_fair_puzzle(monkeypatch):
    monkeypatch.setattr(puzzles, "DIFFICULTIES", [puzzles.Difficulty(0, 99, 100, None)])
    (puzzle,) = some(0, count=1)
    assert puzzle == puzzle_at(puzzle.game) and lead(puzzle) > 3


def test_a_solution_speaks_against_a_wrong_pick_and_for_a_right_one():
    (puzzle,) = some(0, count=1)
    view, ranked = puzzle.game.view(), costs(puzzle.game)
    best, *_, worst = ranked
    assert solution(puzzle, worst) == Solution(best, ranked[worst], explain(view, best, worst))
    assert (solution(puzzle, best).cost, solution(puzzle, best).reason.slot) == (0, best)
    with pytest.raises(Refusal):
        solution(puzzle, puzzle.game.moves[0])


def test_of_two_right_slots_the_reason_is_about_the_one_picked():
    puzzle = puzzles.Puzzle(Solitaire(Deck.parse(DECK)), right=(1, 5, 6, 10))
    assert [solution(puzzle, slot).reason.slot for slot in puzzle.right] == [1, 5, 6, 10]
