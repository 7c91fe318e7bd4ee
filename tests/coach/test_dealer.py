import pytest
from hypothesis import given

from benchmarks.dealer import THRESHOLDS, share
from bot.coach.dealer import best_action
from bot.engine import Action, Rules
from tests.support.strategies import duels


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.CASINO], ids=["classic", "casino"])
def test_the_dealer_holds_its_own_against_every_fixed_threshold(rules):
    assert min(share(rules, below) for below in THRESHOLDS) >= 0.5


@given(duels())
def test_it_hits_a_total_that_cannot_bust_and_stands_on_a_high_one(duel):
    for player in 1, 2:
        total, action = duel.total(player), best_action(duel.view(player))
        if total.value <= 11 or (total.soft and total.value <= 18):
            assert action is Action.HIT
        elif total.value >= 19:
            assert action is Action.STAND
