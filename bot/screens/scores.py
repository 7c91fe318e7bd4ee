"""Lists of a party's or a challenge's players, which must read well with two or with fifty."""

from collections.abc import Sequence

from bot.language import Language
from bot.model.contests import Contest, Result
from bot.screens.markup import lines, name, rank_mark, small
from bot.transport.screen import Address

_IN_FULL, _MOST = 8, 50
SHORT_NAME = 14


def address_of(contest: Contest) -> Address | None:
    if contest.message_id is None:
        return None
    return Address(contest.place_id, contest.channel_id, contest.message_id)


def ranking(lang: Language, results: Sequence[Result], *, medals: bool = True) -> str:
    """A line each for the leaders, and the rest run together in small print."""
    rows = [
        f"{rank_mark(row.rank, may_win_medal=medals)} {name(row.member)} · **{row.points}**"
        for row in results[:_IN_FULL]
    ]
    rest = [f"{name(row.member, SHORT_NAME)} {row.points}" for row in results[_IN_FULL:_MOST]]
    return lines(*rows, small(" · ".join([*rest, *and_more(lang, len(results) - _MOST)])))


def and_more(lang: Language, count: int) -> list[str]:
    if count <= 0:
        return []
    return [lang.plural("and {count} more", "and {count} more", count)]
