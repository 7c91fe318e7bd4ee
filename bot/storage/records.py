"""Running counts per member, and the tables ranked from them and from daily games."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.storage.database import Transaction, insert
from bot.storage.tables import COUNTS, records, solitaires

Table = sa.Select[Any, Any, Any, Any]  # user_id, then: more is better, less is better, shown only.


@dataclass(frozen=True)
class Entry:
    """A ranked member. In solitaire `figures` is points, 0, games; in duels wins, losses, draws."""

    position: int
    rank: int
    user_id: int
    figures: tuple[int, int, int]
    members: int


def add(tx: Transaction, guild_id: int, user_id: int, **amounts: int) -> None:
    statement = insert(tx, records).values(guild_id=guild_id, user_id=user_id, **amounts)
    raised = {name: records.c[name] + amount for name, amount in amounts.items()}
    tx.execute(statement.on_conflict_do_update(index_elements=records.primary_key, set_=raised))


def counts(tx: Transaction, guild_id: int, user_id: int) -> dict[str, int]:
    mine = (records.c.guild_id == guild_id, records.c.user_id == user_id)
    row = tx.execute(records.select().where(*mine)).mappings().first()
    return {name: row[name] if row else 0 for name in COUNTS}


def daily_points(guild_id: int, first: date, last: date) -> Table:
    c = solitaires.c
    return (
        sa.select(c.user_id, sa.func.sum(c.score), sa.literal(0), sa.func.count())
        .where(c.guild_id == guild_id, c.day.between(first, last), c.status == "finished")
        .group_by(c.user_id)
    )


def all_time_points(guild_id: int) -> Table:
    c = records.c
    columns = (c.user_id, c.daily_points, sa.literal(0), c.daily_games)
    return sa.select(*columns).where(c.guild_id == guild_id, c.daily_games > 0)


def duel_results(guild_id: int) -> Table:
    c = records.c
    columns = (c.user_id, c.wins, c.losses, c.draws)
    return sa.select(*columns).where(c.guild_id == guild_id, c.wins + c.losses + c.draws > 0)


def ranked(tx: Transaction, table: Table, positions: range, user_id: int = 0) -> list[Entry]:
    """The entries at these positions, counted from 1, and the member's own wherever it is."""
    user, more, less, shown = table.subquery().c
    order = (more.desc(), less)
    everyone = sa.select(
        sa.func.row_number().over(order_by=(*order, user)).label("position"),
        sa.func.rank().over(order_by=order),
        user.label("member"),
        more,
        less,
        shown,
        sa.func.count().over(),
    ).subquery()
    wanted = everyone.c.position.between(positions[0], positions[-1])
    query = everyone.select().where(wanted | (everyone.c.member == user_id))
    return [
        Entry(position, rank, member, (first, second, third), members)
        for position, rank, member, first, second, third, members in tx.execute(
            query.order_by(everyone.c.position)
        )
    ]
