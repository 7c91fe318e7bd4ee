"""A month's points, given for a member's place on each deal as in duplicate bridge."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from bot.core.lists import ranks
from bot.features.records.model import Points

MOST, LEAST = 100, 10
BEST_DAYS = 20
Scores = Mapping[int, Sequence[int]]  # The members who made each score on one deal.


class Placing(NamedTuple):
    """Where a member stands in a season."""

    rank: int
    user_id: int
    points: Points


def worth(scores: Scores, par: int | None) -> dict[int, Fraction]:
    """What each score on a deal earns. Par is one more entrant, and a tie is half a win."""
    entrants = {score: len(members) for score, members in scores.items()}
    if par is not None:
        entrants[par] = entrants.get(par, 0) + 1
    rivals = sum(entrants.values()) - 1
    if not rivals:
        return dict.fromkeys(entrants, Fraction(MOST))
    earned, beaten = {}, 0
    for score, count in sorted(entrants.items()):
        half_wins = 2 * beaten + count - 1
        half_losses = 2 * rivals - half_wins
        earned[score] = Fraction(MOST * half_wins + LEAST * half_losses, 2 * rivals)
        beaten += count
    return earned


def standings(deals: Iterable[tuple[Scores, int | None]]) -> list[Placing]:
    """Each member with the exact sum of their best days, rounded once, highest first.

    The rounded totals decide the ranks, so that members who show the same points share one.
    """
    worths = [(scores, worth(scores, par)) for scores, par in deals]
    # Counting in parts of a point is as exact as adding fractions, and many times faster.
    parts = math.lcm(*{value.denominator for _, earned in worths for value in earned.values()})
    days: defaultdict[int, list[int]] = defaultdict(list)
    for scores, earned in worths:
        for score, members in scores.items():
            value = earned[score].numerator * parts // earned[score].denominator
            for member in members:
                days[member].append(value)
    totals = {
        member: (sum(sorted(values)[-BEST_DAYS:]) + parts // 2) // parts
        for member, values in days.items()
    }
    order = sorted(totals, key=lambda member: (-totals[member], member))
    return [
        Placing(rank, member, Points(totals[member], len(days[member])))
        for rank, member in zip(ranks([totals[member] for member in order]), order, strict=True)
    ]


def total_of(user_id: int, deals: Iterable[tuple[Scores, int | None]]) -> int:
    """One member's month points, as `standings` gives them."""
    days = [
        worth(scores, par)[score]
        for scores, par in deals
        for score, members in scores.items()
        if user_id in members
    ]
    return math.floor(sum(sorted(days)[-BEST_DAYS:], Fraction(1, 2)))


@dataclass(frozen=True, order=True)
class Holder:
    """A member whom the bot has given a role, or is about to. It takes back no other."""

    place_id: int
    user_id: int
    role_id: int
    given_at: int | None = field(default=None, compare=False)  # None until Discord confirms it.


@dataclass(frozen=True)
class Handover:
    to_give: list[Holder]  # Champions whom the bot has not given it.
    to_keep: list[Holder]  # Those whom it has.
    to_take: list[Holder]
    next_at: int | None  # When the next champions are crowned, if the server has a role for them.
