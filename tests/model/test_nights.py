from dataclasses import replace
from datetime import date, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.nights import Night, Weekday
from bot.model.times import MIDNIGHT
from tests.support.games import at

BERLIN = "Europe/Berlin"
FRIDAYS = Night(1, 2, Weekday.FRIDAY, 20 * 60, deals=3, minutes=5)
ZONES = ["UTC", BERLIN, "America/Santiago", "Pacific/Kiritimati", "Pacific/Pago_Pago"]


def test_it_keeps_its_local_time_through_summer_time():
    assert FRIDAYS.next_start(BERLIN, at("2026-03-23")) == at("2026-03-27 19:00")
    assert FRIDAYS.next_start(BERLIN, at("2026-03-30")) == at("2026-04-03 18:00")


@pytest.mark.parametrize(
    ("asked", "start"), [("2026-03-28", "2026-03-29 01:30"), ("2026-10-24", "2026-10-25 00:30")]
)
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(asked, start):
    night = replace(FRIDAYS, weekday=Weekday.SUNDAY, time=150)
    assert night.next_start(BERLIN, at(asked)) == at(start)
    assert night.next_start(BERLIN, at(start)) > at(start) + 6 * 86_400


def test_midnight_ends_the_day_that_was_named():
    night = replace(FRIDAYS, time=MIDNIGHT)
    assert night.next_start("UTC", at("2026-01-02 23:59")) == at("2026-01-03 00:00")


def test_a_lobby_is_due_late_until_its_start_and_then_that_week_is_skipped():
    assert FRIDAYS.next_opening("UTC", at("2026-01-02 19:59:59")) == at("2026-01-02 19:50")
    assert FRIDAYS.next_opening("UTC", at("2026-01-02 20:00")) == at("2026-01-09 19:50")


def test_an_open_lobby_is_still_the_next_night_but_is_not_due_again():
    opened, now = replace(FRIDAYS, last_day=date(2026, 1, 2)), at("2026-01-02 19:55")
    assert opened.next_start("UTC", now) == at("2026-01-02 20:00")
    assert opened.next_opening("UTC", now) == at("2026-01-09 19:50")


def test_a_move_west_does_not_repeat_the_night_just_played():
    played = replace(FRIDAYS, last_day=date(2026, 1, 2))
    assert played.next_start("America/New_York", at("2026-01-02 21:00")) == at("2026-01-10 01:00")


@given(st.sampled_from(Weekday), st.integers(4 * 60, 23 * 60 - 1), st.sampled_from(ZONES))
def test_a_year_has_one_night_a_week_at_that_local_time(weekday, time, zone):
    night, now, days = replace(FRIDAYS, weekday=weekday, time=time), at("2026-01-01"), []
    for _ in range(52):
        days.append(night.next_day(zone, now))
        now = night.next_opening(zone, now)
        night = replace(night, last_day=days[-1])
        local = datetime.fromtimestamp(night.next_start(zone, now), ZoneInfo(zone))
        assert (local.weekday(), local.hour * 60 + local.minute) == (weekday, time)
    assert {(later - day).days for day, later in pairwise(days)} == {7}
