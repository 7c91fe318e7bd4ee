import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.night.times import MIDNIGHT, readings

TYPED = {
    "20:00": "20:00|20|8pm|8 PM|8 p.m.|8p|20h|20 h|20 Uhr|2000|20.00|20:00:00|20:00 pm|at 8pm"
    "|２０：００|  8\u00a0pm |'20:00'|8 вечера|a las 8 de la noche|às 20h|8 o'clock in the evening",
    "20:30": "20h30|20H30|20 h 30|20.30|20,30|20 30|2030|8:30pm|8.30 p.m|830pm|20:30 Uhr|20 Uhr 30"
    "|20h30min|20:30hs",
    "08:00": "8am|08:00|08|0800|08h|8 утра",
    "12:00": "noon|12pm|12:00|12h00|Midi|12 дня",
    "00:30": "0:30|00:30|12:30am",
    "01:00": "1am|1 de la noche",
    "24:00": "midnight|24:00|24h|Mitternacht|12 de la noche|12 da noite|12 вечера",
}


def read(typed):
    return [f"{time // 60:02}:{time % 60:02}" for time in readings(typed)]


@pytest.mark.parametrize("time", TYPED)
def test_a_time_is_read_however_it_is_typed(time):
    forms = TYPED[time].split("|")
    assert {typed: read(typed) for typed in forms} == {typed: [time] for typed in forms}


def test_an_hour_that_could_be_morning_or_evening_has_both_readings():
    for typed in "8", "8:00", "800", "8h", "8 Uhr", "8 o'clock":
        assert read(typed) == ["08:00", "20:00"]
    assert read("10:30") == ["10:30", "22:30"]
    assert read("12") == ["12:00", "24:00"]


@pytest.mark.parametrize(
    "typed",
    ["", "soon", "25:00", "24:01", "20:60", "20:5", "20am", "0pm", "8pm EST", "8-9pm", "-8"],
)
def test_anything_else_has_none(typed):
    assert readings(typed) == []


@given(st.text("0123456789:. hapm٨²", max_size=8))
def test_every_reading_is_within_the_day(typed):
    assert all(0 <= time <= MIDNIGHT for time in readings(typed))
