import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import BadCard, BadDeck, Card, Deck
from bot.engine.cards import ALL_CARDS
from tests.support.strategies import decks


@pytest.mark.parametrize("text", ["10H", "10h", "TH", "t♥", " 10♡ ", "10♥️"])
def test_a_ten_of_hearts_can_be_written_many_ways(text):
    assert Card.parse(text) == Card("10", "H")


@pytest.mark.parametrize("text", ["", "H", "1H", "11S", "10", "AX", "²H"])
def test_an_unknown_card_is_named(text):
    with pytest.raises(BadCard, match=repr(text)):
        Card.parse(text)


def test_a_repeated_card_is_named():
    with pytest.raises(BadDeck, match="10H is in the deck twice"):
        Deck.parse("10H AS th")


@given(decks, st.sampled_from([" ", ",", ", ", "\n"]), st.booleans(), st.booleans())
def test_a_deck_reads_back_however_it_is_spelt(deck, separator, lower, symbols):
    text = separator.join(map(str, deck.cards))
    if symbols:
        text = text.replace("10", "T").translate(str.maketrans("SHDC", "♠♥♦♣"))
    assert Deck.parse(text.lower() if lower else text) == deck


@given(st.text() | st.text("A2T10shSH♠, \x1b"))
def test_any_text_is_a_deck_or_a_printable_refusal(text):
    try:
        assert len(Deck.parse(text).cards) == len(text.replace(",", " ").split())
    except (BadCard, BadDeck) as refusal:
        assert str(refusal).isprintable()


def test_a_live_shuffle_ignores_the_global_generator():
    shuffles = set()
    for _ in range(2):
        random.seed(1)
        shuffles.add(Deck.shuffled())
    assert len(shuffles) == 2
    assert all(set(deck.cards) == set(ALL_CARDS) for deck in shuffles)
