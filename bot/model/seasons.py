"""A month's points, given for a member's place on each deal as in duplicate bridge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from bot.model.rankings import Points

MOST, LEAST = 100, 10
BEST_DAYS = 20
Scores = Mapping[int, Sequence[int]]  # The members who made each score on one deal.


def worth(scores: Scores, par: int | None) -> dict[int, int]:
    """What each score on a deal earns. Par is one more entrant, and a tie is half a win."""
    entrants = {score: len(members) for score, members in scores.items()}
    if par is not None:
        entrants[par] = entrants.get(par, 0) + 1
    rivals = sum(entrants.values()) - 1
    earned, beaten = {}, 0
    for score, count in sorted(entrants.items()):
        share = (beaten + (count - 1) / 2) / rivals if rivals else 1
        earned[score] = round(LEAST + (MOST - LEAST) * share)
        beaten += count
    return earned


def standings(deals: Iterable[tuple[Scores, int | None]]) -> list[tuple[int, Points]]:
    """Each member with the sum of their best days, highest first."""
    days: defaultdict[int, list[int]] = defaultdict(list)
    for scores, par in deals:
        earned = worth(scores, par)
        for score, members in scores.items():
            for member in members:
                days[member].append(earned[score])
    totals = [
        (member, Points(sum(sorted(points)[-BEST_DAYS:]), len(points)))
        for member, points in days.items()
    ]
    return sorted(totals, key=lambda row: (-row[1].total, row[0]))
