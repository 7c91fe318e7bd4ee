"""Finding a time zone from what an admin types."""

from functools import cache
from importlib import resources

_AREAS = "Africa America Antarctica Asia Atlantic Australia Europe Indian Pacific"


@cache
def _zones() -> list[str]:
    names = resources.files("tzdata").joinpath("zones").read_text().split()
    return ["UTC", *sorted(name for name in names if name.split("/")[0] in _AREAS.split())]


def _plain(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def like(typed: str) -> list[str]:
    """The zones whose name contains the text, those with a matching city first."""
    found = [zone for zone in _zones() if _plain(typed) in zone.lower()]
    return sorted(found, key=lambda zone: not _city(zone).startswith(_plain(typed)))


def resolve(typed: str) -> str | None:
    """The zone with this full name or this city."""
    return next((z for z in _zones() if _plain(typed) in (z.lower(), _city(z))), None)


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].lower()
