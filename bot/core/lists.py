"""Lists of players, which must read well with two or with fifty."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from bot.core.drawn_names import drawn_names
from bot.core.markup import LISTED_NAME, MEDALS, lines, names, small, table
from bot.core.members import Member
from bot.core.screen import Picture
from bot.language import Language
from bot.render import posters
from bot.render.names import points_name


@dataclass(frozen=True)
class Result:
    rank: int
    member: Member
    points: int


_IN_FULL, _MOST = 8, 50
SHORT_NAME = 14
_ALL_NAMES = _MOST * SHORT_NAME  # Letters, which keeps a message within Discord's limit.


def crowd_names(members: Iterable[Member]) -> dict[int, str]:
    """Names for a list, by id. Only a great crowd has them cut shorter than a line allows."""
    listed = {member.id: member for member in members}.values()
    return names(listed, max(SHORT_NAME, min(LISTED_NAME, _ALL_NAMES // max(len(listed), 1))))


def ranking(
    lang: Language, results: Sequence[Result], named: Mapping[int, str], *, medals: bool = True
) -> str:
    """A line each for the leaders, and the rest grouped by score."""
    listed = [(row.rank, str(row.points), named[row.member.id]) for row in results[:_IN_FULL]]
    rows = table(listed, MEDALS if medals else {})
    rest = [(row.points, row.member) for row in results[_IN_FULL:_MOST]]
    return lines(*rows, grouped(rest, named), *map(small, and_more(lang, len(results) - _MOST)))


def grouped(figures: Sequence[tuple[int, Member]], named: Mapping[int, str]) -> str:
    """Small print: a line for each figure, with everyone who has it. They must be in order."""
    rows = []
    for figure, group in groupby(figures, key=lambda pair: pair[0]):
        rows.append(small(f"**{figure}:** " + ", ".join(named[member.id] for _, member in group)))
    return lines(*rows)


def and_more(lang: Language, count: int) -> list[str]:
    if count <= 0:
        return []
    return [lang.plural("and {count} more", "and {count} more", count)]


def ranks(ordered: Sequence[int]) -> list[int]:
    """The rank of each of these results, best first. Equal results share one."""
    first_position: dict[int, int] = {}
    return [first_position.setdefault(result, n) for n, result in enumerate(ordered, 1)]


def podium(lang: Language, title: str, results: Sequence[Result]) -> Picture:
    """A picture of the best three. The message lists them too, so it needs no text instead."""
    drawn = drawn_names((row.member for row in results[:3]), *posters.PODIUM_NAME)
    steps = [posters.Step(row.rank, drawn[row.member.id], row.points) for row in results[:3]]
    places = "; ".join(f"{step.rank}. {points_name(lang, step.points)}" for step in steps)
    return Picture(partial(posters.podium, title.upper(), steps), f"{title}: {places}")
