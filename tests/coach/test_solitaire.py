from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings

from benchmarks.coach import deal, play
from bot.coach import best_slot, expected_scores, weights
from bot.coach.learning import learn
from bot.engine import Deck, GameOver, Solitaire
from bot.engine.cards import ALL_CARDS
from tests.support.games import finished
from tests.support.strategies import solitaires


def brute_force(view, slot):
    """The expected final score by the engine alone."""
    board = (*view.board[: slot - 1], view.card, *view.board[slot:])
    if all(board[:16]):
        return replace(view, board=board).score
    unseen = [card for card in ALL_CARDS if card not in board]
    examples, total = {card.value: card for card in unseen}, 0
    for value, count in Counter(card.value for card in unseen).items():
        after = replace(view, board=board, card=examples[value])
        total += count * max(brute_force(after, choice) for choice in after.legal_slots)
    return total / len(unseen)


@pytest.mark.parametrize("free", [{1}, {5, 17}, {2, 3, 12}, {6, 16, 19, 20}, {1, 7, 8, 14}])
def test_the_last_cards_match_brute_force(free):
    view = Solitaire(deal(len(free)), tuple(s for s in range(1, 21) if s not in free)).view()
    exact = {slot: brute_force(view, slot) for slot in free}
    assert expected_scores(view) == pytest.approx(exact, abs=0.001)


@settings(max_examples=30)
@given(solitaires(most_moves=15))
def test_games_with_one_view_get_one_advice_for_every_legal_slot(game):
    seen = len(game.moves) + 1
    twin = Solitaire(Deck(game.deck.cards[:seen] + game.deck.cards[seen:][::-1]), game.moves)
    scores = expected_scores(game.view())
    assert list(scores.items()) == list(expected_scores(twin.view()).items())
    assert tuple(sorted(scores)) == game.view().legal_slots
    assert scores[best_slot(game.view())] == max(scores.values())


def test_it_counts_the_cards_it_has_seen():
    rest = " ".join(str(card) for card in ALL_CARDS if card.rank not in "A2K")
    expected = [
        max(
            expected_scores(
                Solitaire(Deck.parse(f"{gone} KS {rest}"), (17, 18, 19, 20)).view()
            ).values()
        )
        for gone in ("AS AH AD AC", "2S 2H 2D 2C")
    ]
    assert expected[0] < expected[1]


def test_the_shipped_weights_play_well_and_know_it():
    results = [play(number) for number in range(200)]
    assert fmean(score for score, _, _ in results) > 42
    assert fmean(foreseen[0] for _, foreseen, _ in results) == pytest.approx(43.6, abs=0.5)


def test_a_finished_game_has_no_advice():
    with pytest.raises(GameOver):
        best_slot(finished().view())


def test_training_is_seeded_and_learns(tmp_path):
    from bot.coach import train

    trained = train.calibrated(train.train(10_000, seed=3), games=2, seed=3)
    trained.save(tmp_path / "weights.npz")
    again = train.train(10_000, seed=3)
    assert np.array_equal(weights.load(tmp_path / "weights.npz").hand_in, again.hand_in)
    decks = np.array([[card.value - 1 for card in deal(n).cards] for n in range(500)])
    assert learn(again, decks, np.full_like(decks, -1), 0.0) > 30
