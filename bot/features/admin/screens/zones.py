"""How a time zone is named to an admin."""

from datetime import datetime
from zoneinfo import ZoneInfo

_OFFSET = "Etc/GMT"


def _name(zone: str) -> str:
    """A name like Etc/GMT-2 has its sign reversed, so it is shown as UTC+02."""
    if zone.startswith((f"{_OFFSET}+", f"{_OFFSET}-")):
        return f"UTC{-int(zone.removeprefix(_OFFSET)):+03}"
    return zone


def city_of(zone: str) -> str:
    """`New York`, where there is no room for the whole name."""
    return _name(zone).rpartition("/")[2].replace("_", " ")


def time_in(zone: str, now: int) -> str:
    return f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"


def zone_label(zone: str, now: int) -> str:
    """A zone with its time now."""
    return f"{_name(zone)} ({time_in(zone, now)})"
