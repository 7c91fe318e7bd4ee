import math
from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.calendar import DAY
from bot.features.daily.model import Streak, streak
from bot.features.daily.season_model import standings, worth
from bot.features.records.model import Points

FIRST = date(2026, 3, 1)


def test_a_deal_is_worth_its_place_with_par_as_an_entrant():
    assert worth({50: [1], 30: [2]}, par=44) == {50: 100, 44: 55, 30: 10}
    assert worth({44: [1]}, par=44)[44] == 55
    assert worth({40: [1, 2], 20: [3]}, par=44) == {44: 100, 40: 55, 20: 10}
    assert worth({20: [1]}, par=None) == {20: 100}


def test_four_days_at_par_beat_five_well_below_it():
    deals = [({44: [1], 36: [2]}, 44)] * 4 + [({36: [2]}, 44)]
    assert [placing.user_id for placing in standings(deals)] == [1, 2]


def test_only_the_best_twenty_days_count():
    deals = [({50: [1]}, 44)] * 19 + [({30: [1]}, 44)] * 5
    assert standings(deals) == [(1, 1, Points(19 * 100 + 10, 24))]


def test_a_tie_survives_deals_whose_worth_is_not_whole():
    """Member 1 earns 77.5 twice, and member 2 earns 100 and 55."""
    first = {50: [2], 45: [1], 30: [3], 20: [4]}
    second = {50: [3], 45: [1], 42: [2], 20: [4]}
    top = standings([(first, 40), (second, 40)])[:2]
    assert top == [(1, 1, Points(155, 2)), (1, 2, Points(155, 2))]


@given(st.lists(st.lists(st.integers(20, 26), min_size=1, max_size=12), max_size=25))
def test_totals_are_exact_sums_rounded_once(days):
    deals = [({s: [m for m, x in enumerate(day) if x == s] for s in day}, 23) for day in days]
    for placing in standings(deals):
        earned = [
            worth(*deal)[day[placing.user_id]]
            for day, deal in zip(days, deals, strict=True)
            if placing.user_id < len(day)
        ]
        assert placing.points.total == math.floor(sum(sorted(earned)[-20:]) + Fraction(1, 2))


@pytest.mark.parametrize(
    ("days", "expected"),
    [  # x played, - missed, e excused. The last is today.
        ("xxx-", Streak(3, 3)),
        ("xxx--", Streak(3, 3)),
        ("xxx---", Streak(0, 3)),
        ("xx-xx", Streak(4, 4)),
        ("xx--x", Streak(1, 2)),
        ("x-xxxxx-x", Streak(1, 6)),
        ("x-xxxxxx-x", Streak(8, 8)),
        ("x-xex", Streak(3, 3)),
        ("-", Streak(0, 0)),
    ],
)
def test_a_streak_forgives_one_missed_day_in_seven(days, expected):
    def marked(mark):
        return {FIRST + n * DAY for n, day in enumerate(days) if day == mark}

    assert streak(marked("x"), FIRST + (len(days) - 1) * DAY, marked("e")) == expected
