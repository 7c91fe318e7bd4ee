import random

import pytest

from bot.features.records.model import trend


def games(rng, mean, count):
    """Points given away are never negative, and now and then a game is far worse than most."""
    return [rng.gammavariate(4, mean / 4) for _ in range(count)]


@pytest.mark.parametrize("count", [10, 13, 20])
def test_a_player_who_has_not_changed_is_told_so_less_than_one_time_in_twenty(count):
    rng = random.Random(count)
    claims = sum(trend(games(rng, 14, count)) is not None for _ in range(1000))
    assert claims < 50


def test_a_player_who_gives_away_a_third_as_much_is_nearly_always_told():
    rng = random.Random(1)
    found = [trend(games(rng, 15, 10) + games(rng, 5, 10)) for _ in range(300)]
    assert sum(bool(change and change.now < change.before) for change in found) > 270


def test_a_change_too_small_to_matter_is_no_trend_however_steady():
    assert trend([0.0] * 10 + [0.1] * 10) is None
    assert trend([0.0] * 20) is None
