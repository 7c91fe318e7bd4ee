from datetime import date

import pytest

from bot.model.calendar import DAY
from bot.model.rankings import Points
from bot.model.seasons import standings, worth
from bot.model.streaks import Streak, streak

FIRST = date(2026, 3, 1)


def test_a_deal_is_worth_its_place_with_par_as_an_entrant():
    assert worth({50: [1], 30: [2]}, par=44) == {50: 100, 44: 55, 30: 10}
    assert worth({44: [1]}, par=44)[44] == 55
    assert worth({40: [1, 2], 20: [3]}, par=44) == {44: 100, 40: 55, 20: 10}
    assert worth({20: [1]}, par=None) == {20: 100}


def test_four_days_at_par_beat_five_well_below_it():
    deals = [({44: [1], 36: [2]}, 44)] * 4 + [({36: [2]}, 44)]
    assert [member for member, _ in standings(deals)] == [1, 2]


def test_only_the_best_twenty_days_count():
    deals = [({50: [1]}, 44)] * 19 + [({30: [1]}, 44)] * 5
    assert standings(deals) == [(1, Points(19 * 100 + 10, 24))]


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
