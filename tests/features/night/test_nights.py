from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.night.model import Night, Weekday
from bot.features.night.times import MIDNIGHT
from tests.support.games import at

BERLIN = "Europe/Berlin"
FRIDAYS = Night(1, 2, Weekday.FRIDAY, 20 * 60, deals=3, minutes=5)
ZONES = ["UTC", BERLIN, "America/Santiago", "Pacific/Kiritimati", "Pacific/Pago_Pago"]


def test_it_keeps_its_local_time_through_summer_time():
    assert FRIDAYS.start_after(at("2026-03-23"), BERLIN) == at("2026-03-27 19:00")
    assert FRIDAYS.start_after(at("2026-03-30"), BERLIN) == at("2026-04-03 18:00")


@pytest.mark.parametrize(
    ("asked", "start"), [("2026-03-28", "2026-03-29 01:30"), ("2026-10-24", "2026-10-25 00:30")]
)
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(asked, start):
    night = replace(FRIDAYS, weekday=Weekday.SUNDAY, time=150)
    assert night.start_after(at(asked), BERLIN) == at(start)
    assert night.start_after(at(start), BERLIN) > at(start) + 6 * 86_400


def test_midnight_ends_the_day_that_was_named():
    night = replace(FRIDAYS, time=MIDNIGHT)
    assert night.start_after(at("2026-01-02 23:59"), "UTC") == at("2026-01-03 00:00")


def test_lobbies_open_ten_minutes_before_or_at_a_pace_that_discord_allows():
    nights = [replace(FRIDAYS, place_id=number << 22) for number in range(25_000)]
    assert {night.opening(0, servers=9000) for night in nights} == {-600}
    in_each_minute = Counter(night.opening(0, servers=25_000) // 60 for night in nights)
    assert max(in_each_minute) <= -10 and max(in_each_minute.values()) < 30 * 60


@given(st.sampled_from(Weekday), st.integers(4 * 60, 23 * 60 - 1), st.sampled_from(ZONES))
def test_a_year_has_one_night_a_week_at_that_local_time(weekday, time, zone):
    night, now, days = replace(FRIDAYS, weekday=weekday, time=time), at("2026-01-01"), []
    for _ in range(52):
        now = night.start_after(now, zone)
        local = datetime.fromtimestamp(now, ZoneInfo(zone))
        days.append(local.date())
        assert (local.weekday(), local.hour * 60 + local.minute) == (weekday, time)
    assert {(later - day).days for day, later in pairwise(days)} == {7}
