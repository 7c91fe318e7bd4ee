import pytest

from bot.chat.components import pictures_of
from bot.features.duel.rule_sets import CASINO, CLASSIC
from bot.language import language_for
from tests.monkey.secrecy import shows_a_secret
from tests.samples import samples
from tests.samples.made_up import ID
from tests.support.drawn import cards_drawn
from tests.support.messages import body_of

_SAMPLES = samples(language_for("en-US"))


def would_leak(sample, rule_set=CASINO):
    message = body_of(_SAMPLES[sample], with_pictures=True)
    return shows_a_secret(message, {ID: rule_set})


@pytest.mark.parametrize(
    "sample",
    ["Daily result", "Party board", "Face-off played first", "Duel panel", "Match panel", "Review"],
)
def test_a_players_own_screen_would_be_a_leak(sample):
    assert would_leak(sample)


@pytest.mark.parametrize(
    "sample", ["Duel table", "Match table", "Match table, next hand", "Stats", "Recap", "Cup of 6"]
)
def test_a_public_screen_is_no_leak(sample):
    assert not would_leak(sample)


def test_a_card_face_up_at_match_point_is_a_leak_under_classic_rules():
    assert would_leak("Match table", CLASSIC)


@pytest.mark.parametrize(
    "sample", ["Share card", "Duel table at first", "Recap of a month", "Party podium", "Cup of 32"]
)
def test_a_picture_for_the_channel_draws_no_card(sample):
    assert pictures_of(_SAMPLES[sample]) and not cards_drawn(_SAMPLES[sample])
