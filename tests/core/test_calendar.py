from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo, available_timezones

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.core.calendar import DAY, Calendar
from bot.features.daily.model import DailyPlace, streak
from bot.features.daily.places import with_channel
from tests.support.games import at

HOUR = 3600
zones = st.one_of(
    st.sampled_from(["Etc/GMT+12", "Pacific/Kiritimati", "UTC", "America/Santiago"]),
    st.sampled_from(sorted(zone for zone in available_timezones() if "/" in zone)),
)
moments = st.integers(at("2026-01-01"), at("2028-01-01"))


@settings(max_examples=300)
@given(zones, st.lists(st.tuples(zones, st.integers(0, 40)), min_size=1, max_size=3), moments)
@example("UTC", [("America/New_York", 0)], at("2026-03-01 02:00"))
@example("UTC", [("Australia/Sydney", 0)], at("2026-03-01 20:00"))
@example("Etc/GMT+12", [("Pacific/Kiritimati", 0)], at("2026-03-01 11:59"))
def test_days_go_forward_one_at_a_time_and_every_recap_falls_due(first_zone, changes, now):
    calendar = Calendar(first_zone)
    days, closed = [calendar.day_at(now)], [calendar.last_closed_day(now)]
    for zone, hours in [*changes, (None, 100)]:
        if zone:
            promised = calendar.end_of(days[-1])
            calendar = calendar.moved_to(zone, now)
            assert (calendar.day_at(now), calendar.end_of(days[-1])) == (days[-1], promised)
        for _ in range(hours):
            next_deal = calendar.end_of(days[-1])
            now += HOUR
            days.append(calendar.day_at(now))
            closed.append(calendar.last_closed_day(now))
            assert days[-1] - days[-2] == (DAY if now >= next_deal else 0 * DAY)
            assert closed[-1] - closed[-2] in (0 * DAY, DAY)
    assert days[-1] == datetime.fromtimestamp(now, ZoneInfo(changes[-1][0])).date()


@settings(max_examples=300)
@given(zones, zones, moments, st.integers(0, 24 * HOUR - 1))
@example("UTC", "Australia/Sydney", at("2026-03-01 20:00"), HOUR)
def test_a_change_costs_someone_who_plays_every_24_hours_no_day(old, new, now, wait):
    calendar = Calendar(old)
    played = {calendar.day_at(now)}
    calendar = calendar.moved_to(new, now + wait)
    played |= {calendar.day_at(now + number * 24 * HOUR) for number in range(1, 4)}
    missed = {min(played) + n * DAY for n in range((max(played) - min(played)).days)} - played
    lengths = {day: calendar.end_of(day) - calendar.end_of(day - DAY) for day in missed}
    # The one other short day is when the clocks go forward, which the streak's own grace covers.
    assert all(
        length == 23 * HOUR for day, length in lengths.items() if day not in calendar.short_days
    )
    assert streak(played, max(played), calendar.short_days).current == len(played)


def test_setting_the_channel_just_after_midnight_or_before_a_western_zone_loses_no_recap():
    now = at("2026-03-02 00:05")
    place = with_channel(DailyPlace(1), 5, now)
    place = replace(place, calendar=place.calendar.moved_to("America/Los_Angeles", now))
    assert place.recap_day == date(2026, 2, 28)
    assert place.calendar.last_closed_day(now + 300) == date(2026, 3, 1)
