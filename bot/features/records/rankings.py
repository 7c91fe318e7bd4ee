"""Ranking a place's members by any figure. Unranked members are on no table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from bot.core.members import Member, Tally
from bot.core.store import people
from bot.db.database import Row, Transaction
from bot.db.tables.places import members
from bot.db.tables.records import records
from bot.features.records.model import Entry, Points, Ranking, Wins

r = records.c


def recorded(place_id: int) -> sa.ColumnElement[bool]:
    return (r.guild_id == place_id) & people.is_ranked(place_id, r.user_id)


def of_duels(tx: Transaction, place_id: int, positions: range, user_id: int) -> Ranking:
    query = sa.select(r.user_id, r.wins, r.losses, r.draws)
    results = query.where(recorded(place_id), r.wins + r.losses + r.draws > 0).subquery()
    order = [results.c.wins.desc(), results.c.losses.asc()]
    rows = ranked(tx, place_id, results, order, positions, user_id)
    return ranking_of(rows, [Tally(row.wins, row.losses, row.draws) for row in rows])


def ranked(
    tx: Transaction,
    place_id: int,
    results: sa.Subquery,
    order: list[sa.UnaryExpression[Any]],
    positions: range,
    user_id: int | None,
) -> list[Row]:
    rank = [] if "rank" in results.c else [sa.func.rank().over(order_by=order).label("rank")]
    everyone = sa.select(
        results,
        *rank,
        sa.func.row_number().over(order_by=[*order, results.c.user_id]).label("position"),
        sa.func.count().over().label("size"),
    ).subquery()
    wanted = everyone.c.position.between(positions.start, positions.stop - 1)
    seen_here = (members.c.guild_id == place_id) & (members.c.user_id == everyone.c.user_id)
    query = (
        sa.select(everyone, members.c.name, members.c.username)
        .outerjoin(members, seen_here)
        .where(wanted | (everyone.c.user_id == user_id))
    )
    return list(tx.execute(query.order_by(everyone.c.position)))


def ranking_of(rows: list[Row], results: Sequence[Points | Tally | Wins]) -> Ranking:
    entries = [
        Entry(
            row.position,
            row.rank,
            Member(row.user_id, row.name, username=row.username),
            results[number],
        )
        for number, row in enumerate(rows)
    ]
    return Ranking(entries, rows[0].size if rows else 0)


def with_namesakes(tx: Transaction, place_id: int, ranking: Ranking) -> Ranking:
    """For a ranking whose names are to be shown."""
    return replace(ranking, namesakes=people.namesakes(tx, place_id, ranking.members))
