"""The zones of the installed time zone database, and their clocks."""

from datetime import datetime, timedelta
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

_AREAS = "Africa America Antarctica Asia Atlantic Australia Europe Indian Pacific"


@cache
def _zones() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text().split()
    return {name.lower(): name for name in sorted(names) if name != "Factory"}


@cache
def _places() -> dict[str, str]:
    places = {"utc": "UTC"}
    for lowered, zone in _zones().items():
        if zone.partition("/")[0] in _AREAS.split():
            places[lowered] = zone
            places.setdefault(lowered.rpartition("/")[2], zone)
    return places


def _lowered(typed: str) -> str:
    return typed.strip().lower().replace(" ", "_")


def by_name(typed: str) -> str | None:
    """The zone or alias with this full name."""
    return _zones().get(_lowered(typed))


def by_place(typed: str) -> str | None:
    """UTC, or the `Area/City` zone with this full name or this city."""
    return _places().get(_lowered(typed))


def fixed_at(offset: timedelta) -> str | None:
    """The zone that keeps this offset all year, which only whole hours have."""
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest:
        return None
    if hours == 0:
        return "UTC"
    return by_name(f"Etc/GMT{-hours:+}")  # These names count westwards, as POSIX does.


def offset_at(zone: str, moment: datetime) -> timedelta:
    """How far the zone's clocks are ahead of UTC at that moment."""
    return moment.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()


def seasons(now: datetime) -> list[datetime]:
    """A moment in January and one in July, between which any summer time shows."""
    return [now.replace(month=month, day=15) for month in (1, 7)]
