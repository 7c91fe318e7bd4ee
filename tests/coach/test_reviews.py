import pytest

from benchmarks.coach import deal
from benchmarks.reasons import amateur_game, before
from bot.coach import reviews
from bot.coach.puzzles import puzzle_at
from bot.coach.reasons import explain
from tests.support.games import finished


def test_a_review_adds_up_the_costs_and_calls_only_clear_ones_mistakes():
    review = reviews.review(finished())
    costs = [move.cost for move in review.mistakes]
    assert costs == sorted(costs, reverse=True) and min(costs) > reviews.MARGIN
    assert any(0 < move.cost <= reviews.MARGIN for move in review.moves)
    assert review.given_away > sum(costs)


def test_the_coachs_own_game_has_nothing_to_assess():
    assert reviews.assess(reviews.play(deal(0))) == reviews.Assessment(0, None, ())


def test_a_game_is_played_and_reviewed_only_once():
    assert reviews.play(deal(0)) is reviews.play(deal(0))
    assert reviews.review(finished()) is reviews.review(finished())


@pytest.mark.parametrize("number", range(3))
def test_an_assessment_keeps_the_worst_kind_and_the_two_costliest_fair_mistakes(number):
    game = amateur_game(number)
    review, assessment = reviews.review(game), reviews.assess(game)
    worst = review.mistakes[0]
    fair = [move for move in review.mistakes if puzzle_at(before(game, move))]
    assert assessment.given_away == review.given_away
    assert assessment.worst_kind is explain(worst.view, worst.best, worst.slot).kind
    assert assessment.puzzle_moves == tuple(move.number - 1 for move in fair[:2])
    assert all(move.slot not in puzzle_at(before(game, move)).right for move in fair)
