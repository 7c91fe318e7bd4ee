"""The rankings that daily deals make."""

import json
from collections import defaultdict
from datetime import date

import sqlalchemy as sa

from bot.core.calendar import DAY, month_after
from bot.core.store import people
from bot.db.database import Transaction
from bot.db.tables.records import records, season_results
from bot.db.tables.solitaires import solitaires
from bot.features.daily.season_model import Scores
from bot.features.records.model import Points, Ranking
from bot.features.records.rankings import ranked, ranking_of, recorded
from bot.features.solitaire.model import Status

c, r = solitaires.c, records.c
_OTHER_GAMES = solitaires.alias("other")


def _counted(place_id: int, first: date, last: date) -> sa.ColumnElement[bool]:
    return sa.and_(
        c.guild_id == place_id,
        c.day.between(first, last),
        c.status == Status.FINISHED.value,
        people.is_ranked(place_id, c.user_id),
    )


def of_days(
    tx: Transaction, place_id: int, first: date, last: date, positions: range, user_id: int | None
) -> Ranking:
    """The entries at these positions, and the member's own wherever it is."""
    figures = (sa.func.sum(c.score).label("total"), sa.func.count().label("deals"))
    query = sa.select(c.user_id, *figures).where(_counted(place_id, first, last))
    results = query.group_by(c.user_id).subquery()
    rows = ranked(tx, place_id, results, [results.c.total.desc()], positions, user_id)
    return ranking_of(rows, [Points(row.total, row.deals) for row in rows])


def of_all_time(tx: Transaction, place_id: int, positions: range, user_id: int) -> Ranking:
    query = sa.select(r.user_id, r.daily_points, r.daily_games)
    results = query.where(recorded(place_id), r.daily_games > 0).subquery()
    rows = ranked(tx, place_id, results, [results.c.daily_points.desc()], positions, user_id)
    return ranking_of(rows, [Points(row.daily_points, row.daily_games) for row in rows])


def of_closed_season(
    tx: Transaction, place_id: int, month: date, positions: range, user_id: int | None
) -> Ranking:
    """Each keeps the rank that they had at the close, whoever has left the table since."""
    s = season_results.c
    query = sa.select(s.user_id, s.rank, s.points, s.deals).filter_by(
        guild_id=place_id, month=month
    )
    results = query.where(people.is_ranked(place_id, s.user_id)).subquery()
    rows = ranked(tx, place_id, results, [results.c.rank.asc()], positions, user_id)
    return ranking_of(rows, [Points(row.points, row.deals) for row in rows])


def deals_of_month(
    tx: Transaction, place_id: int, month: date
) -> dict[date, tuple[Scores, int | None]]:
    """Who scored what on each of a month's deals, with its par if that is known yet."""
    last = month_after(month) - DAY
    # Joining a day into two strings is several times faster than fetching a row for each game.
    figures = (_joined(c.user_id), _joined(c.score), _par_on(place_id, c.day))
    days = sa.select(c.day, *figures).group_by(c.day)
    # Only a game of the last day can miss its season, and the others are read from an index alone.
    query = sa.union_all(
        days.where(_counted(place_id, month, last - DAY)),
        days.where(_counted(place_id, last, last), ~c.missed_season),
    )
    return {day: (_by_score(users, scores), par) for day, users, scores, par in tx.execute(query)}


def _joined(column: sa.ColumnElement[int]) -> sa.ColumnElement[str]:
    return sa.func.aggregate_strings(sa.cast(column, sa.Text), ",")


def _by_score(user_ids: str, scores: str) -> Scores:
    found: defaultdict[int, list[int]] = defaultdict(list)
    # The JSON parser reads a list of numbers in half the time that `int` takes.
    for user_id, score in zip(json.loads(f"[{user_ids}]"), json.loads(f"[{scores}]"), strict=True):
        found[score].append(user_id)
    return found


def _par_on(
    place_id: int | sa.ColumnElement[int], day: sa.ColumnElement[date]
) -> sa.ScalarSelect[int]:
    other = _OTHER_GAMES.c
    is_known = (other.guild_id == place_id, other.day == day, other.par.is_not(None))
    return sa.select(other.par).where(*is_known).limit(1).scalar_subquery()


def last_day_before(tx: Transaction, place_id: int, day: date) -> date | None:
    """The latest earlier day on which anyone played the place's deal."""
    query = sa.select(sa.func.max(c.day)).where(c.guild_id == place_id, c.day < day)
    found: date | None = tx.scalar(query)
    return found
