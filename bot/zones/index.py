"""The generated list of names, searched as one block of bytes to keep its memory small.

A line is `people<TAB>zone<TAB>|name|name|`, and the lines with the most people come first.
"""

from collections.abc import Iterator
from functools import cache
from importlib import resources
from typing import NamedTuple

from bot.zones import iana

FILE_NAME = "names.tsv"
SETTLED = "="  # Marks a name that means one zone by convention, whoever else uses it.


class Reading(NamedTuple):
    """A zone that a name may mean, and roughly how many people would mean it."""

    zone: str
    people: int


def decided(name: str) -> str | None:
    """The zone that this abbreviation or alias means by convention."""
    return next((reading.zone for reading in named(SETTLED + name)), None)


def named(name: str) -> Iterator[Reading]:
    """The readings of exactly this name, likeliest first."""
    return _containing(f"|{name}|")


def starting_with(text: str) -> Iterator[Reading]:
    """The readings of names that start with the text, then of those with a later word that does."""
    yield from _containing(f"|{text}")
    yield from _containing(f" {text}")


@cache
def _lines() -> bytes:
    return resources.files("bot.zones").joinpath(FILE_NAME).read_bytes()


def _containing(text: str) -> Iterator[Reading]:
    lines, wanted = _lines(), text.encode()
    end = lines.index(b"\n")  # The first line is the credit.
    while (found := lines.find(wanted, end)) >= 0:
        start, end = lines.rindex(b"\n", 0, found) + 1, lines.index(b"\n", found)
        people, zone, _ = lines[start:end].decode().split("\t")
        if iana.by_name(zone):  # The installed database may be older than the list.
            yield Reading(zone, int(people))
