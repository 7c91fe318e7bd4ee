import random
from collections import Counter

import pytest
from hypothesis import given

from bot.engine import Action, BadCard, Duel, Ending, GameOver, NotYourTurn, Outcome, Rules
from bot.engine.duel import random_draws
from tests.support.strategies import duels


def played(moves, draws, rules=Rules.CLASSIC):
    draw = iter(draws).__next__
    duel = Duel.deal(rules, draw)
    for move in moves:
        duel = duel.play(duel.turn, Action.HIT if move == "H" else Action.STAND, draw)
    return duel


def test_the_reference_game():
    duel = played("HHHHSHSS", [9, 6, 10, 4, 8])
    assert duel.outcome == Outcome(1, Ending.SHOWDOWN)
    assert [duel.view().total(player).value for player in (1, 2)] == [19, 18]


def test_going_over_ends_it_and_reaching_21_does_not():
    assert played("HSHSH", [13, 12, 1]).turn == 2
    assert played("HSHSH", [13, 12, 2]).outcome == Outcome(2, Ending.BUST)


def test_a_player_who_stood_may_hit_and_equal_scores_draw():
    assert played("SHHSS", [11, 13]).outcome == Outcome(None, Ending.SHOWDOWN)


def test_each_optional_rule_works_alone():
    assert played("H", [1]).total(1).value == 1
    assert played("H", [1], Rules(soft_aces=True)).total(1).value == 11
    assert played("", [1, 2, 3, 4], Rules(two_cards=True)).hands == ((1, 3), (2, 4))
    assert played("HSH", [5, 6], Rules(face_up=True)).view(2).hand(1) == (5, None)


def test_refusals_are_named_and_draw_no_card():
    with pytest.raises(NotYourTurn):
        Duel().play(2, Action.HIT, pytest.fail)
    with pytest.raises(GameOver):
        played("SS", []).play(1, Action.HIT, pytest.fail)
    with pytest.raises(GameOver):
        Duel().forfeit(2).forfeit(1)
    with pytest.raises(BadCard):
        played("H", [14])


def test_the_thirteen_draws_are_equally_likely():
    draw = random_draws(random.Random(1))
    counts = Counter(draw() for _ in range(13_000))
    assert sorted(counts) == list(range(1, 14))
    assert all(880 < count < 1120 for count in counts.values())


@given(duels())
def test_a_view_hides_the_other_hand_until_the_end(duel):
    for viewer, owner in (1, 2), (2, 1), (None, 1), (None, 2):
        hand = duel.hands[owner - 1]
        visible = hand if duel.is_over else hand[: duel.rules.face_up]
        assert tuple(filter(None, duel.view(viewer).hand(owner))) == visible
        assert duel.view(owner).hand(owner) == hand
