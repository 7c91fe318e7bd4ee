"""Leaderboards and personal statistics, from stored results alone."""

from dataclasses import dataclass
from enum import IntEnum

from bot.service.daily import DAY, run_to
from bot.storage import guilds, records, solitaires
from bot.storage.database import Transaction

PAGE = 10


class Period(IntEnum):
    """The numbers appear in button ids, so they never change."""

    TODAY = 0
    WEEK = 1
    ALL_TIME = 2
    DUELS = 3


@dataclass(frozen=True)
class Leaderboard:
    period: Period
    page: int  # From 0.
    pages: int
    entries: list[records.Entry]  # The page, and the member's own entry wherever it falls.


@dataclass(frozen=True)
class Stats:
    """One member in one server. Hinted games are counted and set no record."""

    scores: dict[int, int]  # Games by score.
    hinted: int
    against_par: float | None
    streak: int
    best_streak: int
    counts: dict[str, int]


def leaderboard(
    tx: Transaction, guild_id: int, user_id: int, period: Period, page: int, now: int
) -> Leaderboard:
    """A page of a table; the first page if there is no longer such a page."""
    if period is Period.DUELS:
        table = records.duel_results(guild_id)
    elif period is Period.ALL_TIME:
        table = records.all_time_points(guild_id)
    else:
        today = guilds.get(tx, guild_id).day_at(now)
        first = today - today.weekday() * DAY if period is Period.WEEK else today
        table = records.daily_points(guild_id, first, today)
    positions = range(page * PAGE + 1, (page + 1) * PAGE + 1)
    entries = records.ranked(tx, table, positions, user_id)
    if page and not any(entry.position in positions for entry in entries):
        return leaderboard(tx, guild_id, user_id, period, 0, now)
    return Leaderboard(period, page, -(-entries[0].members // PAGE) if entries else 1, entries)


def stats(tx: Transaction, guild_id: int, user_id: int, now: int) -> Stats:
    groups = solitaires.score_groups(tx, guild_id, user_id)
    unaided = [group for group in groups if not group.hinted]
    with_par = sum(group.with_par for group in unaided)
    days = solitaires.days_finished(tx, guild_id, user_id)
    yesterday = guilds.get(tx, guild_id).day_at(now) - DAY
    runs = {day: run_to(day, days) for day in days if day + DAY not in days}
    return Stats(
        scores={group.score: group.games for group in unaided},
        hinted=sum(group.games for group in groups if group.hinted),
        against_par=sum(group.over_par for group in unaided) / with_par if with_par else None,
        streak=max((length for last, length in runs.items() if last >= yesterday), default=0),
        best_streak=max(runs.values(), default=0),
        counts=records.counts(tx, guild_id, user_id),
    )
