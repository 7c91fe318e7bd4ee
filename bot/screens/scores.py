"""Lists of a party's or a challenge's players, which must read well with two or with fifty."""

from collections.abc import Sequence
from itertools import groupby

from bot.language import Language
from bot.model.contests import Contest, Result
from bot.model.people import Member
from bot.screens.markup import lines, name, rank_mark, small
from bot.transport.screen import Address

_IN_FULL, _MOST = 8, 50
SHORT_NAME = 14


def address_of(contest: Contest) -> Address | None:
    if contest.message_id is None:
        return None
    return Address(contest.place_id, contest.channel_id, contest.message_id)


def ranking(lang: Language, results: Sequence[Result], *, medals: bool = True) -> str:
    """A line each for the leaders, and the rest grouped by score."""
    rows = [
        f"{rank_mark(row.rank, may_win_medal=medals)} {name(row.member)} · **{row.points}**"
        for row in results[:_IN_FULL]
    ]
    rest = [(row.points, row.member) for row in results[_IN_FULL:_MOST]]
    return lines(*rows, grouped(rest), *map(small, and_more(lang, len(results) - _MOST)))


def grouped(figures: Sequence[tuple[int, Member]]) -> str:
    """Small print: a line for each figure, with everyone who has it. They must be in order."""
    rows = []
    for figure, group in groupby(figures, key=lambda pair: pair[0]):
        names = ", ".join(name(member, SHORT_NAME) for _, member in group)
        rows.append(small(f"**{figure}:** {names}"))
    return lines(*rows)


def and_more(lang: Language, count: int) -> list[str]:
    if count <= 0:
        return []
    return [lang.plural("and {count} more", "and {count} more", count)]
