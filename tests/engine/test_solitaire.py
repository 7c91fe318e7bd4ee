import csv
import itertools
from pathlib import Path

import pytest
from hypothesis import given

from bot.engine import BadDeck, Card, Deck, GameOver, SlotTaken, Solitaire, UnknownSlot
from bot.engine.board import points_for
from bot.engine.cards import ALL_CARDS
from bot.engine.totals import total_of
from tests.support.games import DECK, finished
from tests.support.strategies import solitaires


def test_two_hundred_boards_score_as_other_programs_agree():
    with (Path(__file__).parents[1] / "data" / "boards.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 200
    for row in rows:
        spare = [str(card) for card in ALL_CARDS if str(card) not in row["cards"].split()]
        assert finished(" ".join([row["cards"], *spare])).score == int(row["score"])


@pytest.mark.parametrize(
    ("ranks", "total", "points"),
    [
        ("J A A", 12, 1),
        ("A A A 6", 19, 4),
        ("2 3 4", 9, 1),
        ("A 10", 21, 10),
        ("A 5 5", 21, 7),
        ("K Q", 20, 5),
        ("9 9", 18, 3),
        ("A 6", 17, 2),
        ("K 6", 16, 1),
        ("K Q 2", 22, 0),
    ],
)
def test_a_hand_scores_by_its_best_total(ranks, total, points):
    values = [Card(rank, "S").value for rank in ranks.split()]
    assert total_of(values).value == total
    assert points_for(total_of(values), len(values)) == points


def test_one_ace_is_low_in_its_row_and_high_in_its_column():
    hands = {hand.name: hand.total for hand in finished().view().hands}
    assert not hands["Row 1"].soft and hands["Column 1"].soft


@pytest.mark.parametrize("slot", [0, 21, -1, True, 1.0, "1", None])
def test_an_unknown_slot_is_refused(slot):
    with pytest.raises(UnknownSlot):
        Solitaire(Deck.parse(DECK)).place(slot)


@pytest.mark.parametrize("slot", [1, 17])
def test_a_taken_slot_is_refused(slot):
    with pytest.raises(SlotTaken, match="taken by AS"):
        Solitaire(Deck.parse(DECK)).place(slot).place(slot)


def test_the_game_ends_with_the_grid_and_needs_twenty_cards():
    with pytest.raises(GameOver):
        finished().place(17)
    with pytest.raises(BadDeck, match="has 19"):
        Solitaire(Deck(ALL_CARDS[:19]))


@given(solitaires(fewest_moves=20))
def test_every_game_ends_and_each_ace_is_counted_for_the_best(game):
    view = game.view()
    assert game.is_over and 16 <= len(game.moves) <= 20 and view.legal_slots == ()
    for hand in view.hands:
        ways = [(1, 11) if view.at(s).rank == "A" else (view.at(s).value,) for s in hand.slots]
        sums = [sum(way) for way in itertools.product(*ways)]
        assert hand.total.value == max((s for s in sums if s <= 21), default=min(sums))


@given(solitaires(most_moves=15))
def test_a_view_is_the_same_whatever_cards_are_to_come(game):
    seen = len(game.moves) + 1
    other = Solitaire(Deck(game.deck.cards[:seen] + game.deck.cards[seen:][::-1]), game.moves)
    before = game.view()
    assert other.view() == before
    assert game.place(before.legal_slots[0]).view().at(before.legal_slots[0]) == before.card
    assert game.view() == before
