"""Ranking the zones that typed text may mean, and deciding when one is clear."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from bot.zones import iana, index
from bot.zones.spelling import offset_name, parse_offset, plain

MOST_SUGGESTIONS = 25
CLEAR_SHARE = 0.9  # Of the people who might type a name, those who must share one clock.
_WELL_KNOWN = (
    "UTC",
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/Mexico_City",
    "America/New_York",
    "America/Bogota",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Africa/Lagos",
    "Europe/Athens",
    "Africa/Johannesburg",
    "Europe/Moscow",
    "Asia/Dubai",
    "Asia/Karachi",
    "Asia/Kolkata",
    "Asia/Jakarta",
    "Asia/Shanghai",
    "Asia/Manila",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
)


def suggest(typed: str, now: datetime) -> list[str]:
    """Up to 25 IANA names for text that may be unfinished, likeliest first."""
    zones: list[str] = []
    for zone in _candidates(typed, now):
        if zone not in zones:
            zones.append(zone)
        if len(zones) == MOST_SUGGESTIONS:
            break
    return zones


def resolve(typed: str, now: datetime) -> str | None:
    """The zone that the text clearly means, or None if it is unknown or ambiguous."""
    if zone := iana.by_place(typed):
        return zone
    offset = parse_offset(typed)
    if offset is not None:
        return next(_zones_at(offset, now), None)
    return index.decided(plain(typed)) or iana.by_name(typed) or _clear_reading(typed, now)


def _candidates(typed: str, now: datetime) -> Iterator[str]:
    if zone := resolve(typed, now):
        yield zone
    offset, name = parse_offset(typed), plain(typed.partition(",")[0])
    if offset is not None:
        yield from _zones_at(offset, now)
    elif name:
        yield from (reading.zone for reading in _readings(typed))
        yield from (reading.zone for reading in index.starting_with(name))
    else:
        yield from _WELL_KNOWN


def _zones_at(offset: timedelta, now: datetime) -> Iterator[str]:
    """The fixed zone, then places at that offset now, then those at it in the other season."""
    if fixed := iana.fixed_at(offset):
        yield fixed
    out_of_season = []
    for reading in index.named(offset_name(offset)):
        if iana.offset_at(reading.zone, now) == offset:
            yield reading.zone
        else:
            out_of_season.append(reading.zone)
    yield from out_of_season


def _readings(typed: str) -> list[index.Reading]:
    """The readings of a whole name, which a country or state after a comma narrows."""
    name, _, region = typed.partition(",")
    readings = list(index.named(plain(name)))
    if not plain(region):
        return readings
    zones = {index.decided(plain(region)), *(zone for zone, _ in index.named(plain(region)))}
    return [reading for reading in readings if reading.zone in zones]


def _clear_reading(typed: str, now: datetime) -> str | None:
    readings = _readings(typed)
    if not readings:
        return None
    likeliest = readings[0].zone
    clock = _clock(likeliest, now)
    agreeing = sum(people for zone, people in readings if _clock(zone, now) == clock)
    if agreeing < CLEAR_SHARE * sum(reading.people for reading in readings):
        return None
    return likeliest


def _clock(zone: str, now: datetime) -> list[timedelta]:
    return [iana.offset_at(zone, moment) for moment in iana.seasons(now)]
