from datetime import UTC, datetime, timedelta
from importlib import resources
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.zones import iana, resolve, suggest

WINTER, SUMMER = datetime(2027, 1, 20, tzinfo=UTC), datetime(2027, 7, 20, tzinfo=UTC)
ZONES = resources.files("tzdata").joinpath("zones").read_text().split()
MEANINGS = {
    "UTC": "utc, GMT, Etc/UTC, Zulu, UTC+0, GMT-0",
    "America/Los_Angeles": "PST, pdt, PT, Pacific Time, San Francisco, California, US/Pacific",
    "America/Denver": "MST, Mountain",
    "America/Chicago": "CST, Central, Texas",
    "America/New_York": "EST, Eastern, US/Eastern, eastern standard time, NYC, Nueva York, Boston",
    "America/Sao_Paulo": "São Paulo, BRT, Rio de Janeiro",
    "Europe/London": "BST, UK, United Kingdom, Londres, Лондон",
    "Europe/Berlin": "CET, CEST, MEZ, Munich, München, Muenchen, Köln, Alemania, Германия",
    "Europe/Zurich": "Zürich, Suisse, Schweiz, Suíça",
    "Europe/Madrid": "Spain, España, Espana",
    "Europe/Warsaw": "Łódź, lodz",
    "Europe/Moscow": "MSK, Москва, St. Petersburg, Saint Petersburg, Санкт-Петербург",
    "Asia/Kolkata": "IST, India, Mumbai, Bombay, Delhi, +5:30, UTC+0530, gmt + 5.5",
    "Asia/Kathmandu": "UTC+5:45",
    "Asia/Shanghai": "Beijing, China, Pékin",
    "Australia/Sydney": "AEST, AEDT",
    "Atlantic/Reykjavik": "Iceland",
    "Etc/GMT+5": "GMT-5, UTC−05:00, Etc/GMT+5",
    "Etc/GMT-2": "UTC+2, +02",
}


@pytest.mark.parametrize("zone", MEANINGS)
def test_a_clear_name_resolves_and_is_suggested_first(zone):
    for typed in MEANINGS[zone].split(", "):
        for now in WINTER, SUMMER:
            assert (resolve(typed, now), suggest(typed, now)[0]) == (zone, zone), typed


def test_whatever_release_1_0_accepted_means_the_same():
    areas = "Africa America Antarctica Asia Atlantic Australia Europe Indian Pacific"
    zones = ["UTC", *sorted(zone for zone in ZONES if zone.split("/")[0] in areas.split())]
    cities = {zone.rpartition("/")[2]: zone for zone in reversed(zones)}
    for typed, zone in [*zip(zones, zones, strict=True), *cities.items()]:
        assert resolve(typed, WINTER) == zone
        assert resolve(f" {typed.upper().replace('_', ' ')} ", WINTER) == zone


def test_every_iana_name_but_the_placeholder_resolves():
    assert [zone for zone in ZONES if resolve(zone, WINTER) is None] == ["Factory"]


def test_a_whole_offset_is_kept_all_year():
    for hours in range(-12, 15):
        zone = ZoneInfo(resolve(f"UTC{hours:+}", WINTER))
        for now in WINTER, SUMMER:
            assert now.astimezone(zone).utcoffset() == timedelta(hours=hours)


def test_an_offset_suggests_the_places_that_keep_it_now():
    assert suggest("UTC-5", WINTER)[1] == "America/New_York"
    assert suggest("UTC-5", SUMMER)[1] == "America/Chicago"
    assert resolve("-3:30", SUMMER) == "America/St_Johns"


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("United States", {"America/New_York", "America/Chicago", "America/Los_Angeles"}),
        ("Australia", {"Australia/Sydney", "Australia/Perth"}),
        ("Россия", {"Europe/Moscow", "Asia/Yekaterinburg"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
        ("Valencia", {"Europe/Madrid", "America/Caracas"}),
    ],
)
def test_an_ambiguous_name_offers_its_readings_and_picks_none(typed, choices):
    assert resolve(typed, WINTER) is None
    assert choices <= set(suggest(typed, WINTER)[:5])


@pytest.mark.parametrize("typed", ["", " ", "Narnia", "Mumb", "UTC+15", "+5:61", "|", "../UTC/.x"])
def test_unknown_text_resolves_to_nothing(typed):
    assert resolve(typed, WINTER) is None


def test_a_country_or_state_after_a_comma_picks_the_city():
    assert resolve("Valencia, España", WINTER) == "Europe/Madrid"
    assert resolve("Birmingham, Alabama", WINTER) == "America/Chicago"
    assert resolve("Manchester, UK", WINTER) == "Europe/London"
    assert resolve("Munich, Texas", WINTER) is None


def test_unfinished_text_suggests_the_likeliest_first():
    for typed, zone in [
        ("", "UTC"),
        ("ut", "UTC"),
        ("Austin, TX", "America/Chicago"),
        ("lond", "Europe/London"),
        ("mumb", "Asia/Kolkata"),
        ("герм", "Europe/Berlin"),
        ("America/New", "America/New_York"),
        ("janeiro", "America/Sao_Paulo"),
    ]:
        assert suggest(typed, WINTER)[0] == zone, typed
    assert "America/Creston" not in suggest("EST", WINTER)
    assert {"Asia/Jerusalem", "Europe/Dublin"} <= set(suggest("IST", WINTER)[:4])


def test_a_zone_missing_from_an_older_database_is_never_offered(monkeypatch):
    monkeypatch.delitem(iana._zones(), "asia/kolkata")
    assert "Asia/Kolkata" not in suggest("Mumbai", WINTER)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=100) | st.text("aesut+-:05|=/ \t\n", max_size=4))
def test_any_text_gets_at_most_25_different_real_zones(typed):
    zones = suggest(typed, WINTER)
    assert len(set(zones)) == len(zones) <= 25
    assert set(zones) <= set(ZONES)
    assert resolve(typed, WINTER) in [None, *zones[:1]]
