import random
from dataclasses import replace
from statistics import fmean

import pytest

from benchmarks.reasons import COUNTED_POINTS, amateur_game, before, remeasure, replayed_gap
from bot.coach import expected_scores, reviews
from bot.coach.hints import hint
from bot.coach.reasons import Kind, explain
from bot.engine import Card, SolitaireView


def board(text, card):
    cards = tuple(None if name == "." else Card.parse(name) for name in text.split())
    return SolitaireView(cards, Card.parse(card))


# A king in slot 1 makes a blackjack in column 1 and busts row 1.
SACRIFICE = board(
    """
    .  3C 2H 3S KD
    AS 2C 2D 3H .
       7C 6D .
       .  9S .
    .  .  .  .
    """,
    "KS",
)


@pytest.fixture(scope="module")
def explained():
    games = [amateur_game(number) for number in range(6)]
    return [
        (before(game, move), explain(move.view, move.best, move.slot))
        for game in games
        for move in reviews.review(game).mistakes
    ]


def test_the_stored_kinds_never_change():
    assert set(Kind) == {"bust", "blackjack", "twentyone", "total", "discard"}


def test_nearly_every_mistake_has_a_reason_and_every_kind_occurs(explained):
    assert fmean(reason is not None for _, reason in explained) >= 0.95
    assert {reason.kind for _, reason in explained if reason} == set(Kind)


def test_each_claim_holds_on_fresh_shuffles(explained):
    for game, reason in explained:
        better, worse, loss = remeasure(game.view(), reason, 300)
        error = 0.15 if reason.kind in COUNTED_POINTS else 0.9
        assert (better, worse) == pytest.approx((reason.with_better, reason.with_worse), abs=error)
        assert (better < worse) == (reason.kind is Kind.BUST)
        assert loss > 0.2


def test_the_percentages_hold_when_the_engine_and_the_search_play_on(explained):
    rng = random.Random(0)
    late = [(g, r) for g, r in explained if r.kind in COUNTED_POINTS and len(g.moves) >= 10]
    claimed = fmean(abs(reason.with_better - reason.with_worse) for _, reason in late)
    replayed = fmean(replayed_gap(game, reason, rng) for game, reason in late for _ in range(4))
    assert replayed == pytest.approx(claimed, abs=0.15)


def test_a_position_always_gets_the_same_reason(explained):
    game, reason = explained[0]
    assert explain(game.view(), reason.better, reason.worse) == reason


def test_a_slot_that_is_no_better_has_no_reason():
    assert explain(SACRIFICE, 17, 1) is explain(SACRIFICE, 17, 18) is None


def test_a_reason_names_a_hand_that_the_better_slot_gives_up():
    reason = explain(SACRIFICE, 1, 14)
    assert reason.given_up == (0,)
    already_bust = replace(SACRIFICE, board=(None, Card.parse("QC"), *SACRIFICE.board[2:]))
    assert explain(already_bust, 1, 14).given_up == ()


def test_the_last_card_is_explained_exactly():
    view = board("KD 5C 4D 3S KH  AS 2C 2D 3H AD  7C 6D 8C  5S 9S .  QS QH QD .", "7S")
    reason = explain(view, 16, 20)
    assert (reason.kind, reason.with_better) == (Kind.TWENTY_ONE, 1)
    assert reason.with_worse == pytest.approx(2 / 32, abs=0.05)  # Two sevens are unseen.


def test_a_hint_lists_three_different_moves_best_first():
    scores, advice = expected_scores(SACRIFICE), hint(SACRIFICE)
    different = [item for item in scores.items() if item[0] <= 17]
    assert [(option.slot, option.expected) for option in advice.suggestions] == different[:3]
    worse = next(slot for slot, score in different if score < different[0][1] - reviews.MARGIN)
    assert advice.reason == explain(SACRIFICE, different[0][0], worse)


def test_a_hint_passes_over_equal_moves_to_find_its_reason():
    advice = hint(board(". " * 20, "AS"))
    assert advice.reason.kind is Kind.BLACKJACK and advice.reason.worse not in (1, 5, 6, 10)


def test_a_forced_move_is_hinted_without_a_reason():
    advice = hint(board("KD 5C 4D 3S KH  AS 2C 2D 3H AD  7C 6D 8C  5S 9S .  QS QH QD QC", "7S"))
    assert [option.slot for option in advice.suggestions] == [16] and advice.reason is None
