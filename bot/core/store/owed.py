"""The rows of owed work."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from bot.core.owed import Debt, Shards
from bot.core.problems import Problem
from bot.db.database import Row, Transaction, read_last, replacing, upsert, write
from bot.db.tables.live import owed
from bot.db.tables.places import guilds

c = owed.c
_EARLIEST_ADDED = "earliest owed"
_SAVE = replacing(owed)
_ADD = upsert(
    owed,
    due_at="CASE WHEN owed.due_at < excluded.due_at THEN owed.due_at ELSE excluded.due_at END",
    is_urgent="owed.is_urgent OR excluded.is_urgent",
    serial="owed.serial + 1",
)
_KEY = sa.tuple_(c.kind, c.subject)


def _values(debt: Debt) -> dict[str, object]:
    problem = debt.problem.value if debt.problem else None
    return {**vars(debt), "guild_id": debt.place_id, "problem": problem}


def _read(row: Row) -> Debt:
    return Debt(
        kind=row.kind,
        subject=row.subject,
        place_id=row.guild_id,
        due_at=row.due_at,
        is_urgent=row.is_urgent,
        serial=row.serial,
        checked_at=row.checked_at,
        failing_since=row.failing_since,
        problem=Problem(row.problem) if row.problem else None,
        channel_id=row.channel_id,
    )


def add(
    tx: Transaction, kind: str, subject: int, place_id: int, due_at: int, *, urgent: bool = False
) -> None:
    """Have this subject looked at by `due_at`. Call it in the transaction that gives the cause."""
    write(tx, _ADD, _values(Debt(kind, subject, place_id, due_at, urgent)))
    _note_added(tx, due_at)


def bring_forward(tx: Transaction, place_id: int, now: int) -> None:
    """Have all of a place's work looked at now, as when its settings have changed."""
    rows = owed.update().where(c.guild_id == place_id)
    write(tx, rows.values(due_at=now, serial=c.serial + 1))
    _note_added(tx, now)


def _note_added(tx: Transaction, due_at: int) -> None:
    tx.info[_EARLIEST_ADDED] = min(due_at, tx.info.get(_EARLIEST_ADDED, due_at))


def take_earliest_added(tx: Transaction) -> int | None:
    """The earliest time among the work that was added since this was last asked."""
    earliest: int | None = tx.info.pop(_EARLIEST_ADDED, None)
    return earliest


def _of_shards(shards: Shards, is_urgent: bool) -> sa.Select[*tuple[Any, ...]]:
    """One lane's rows, earliest first. A chat that is no server belongs to shard 0."""
    query = owed.select().where(c.is_urgent == is_urgent).order_by(c.due_at)
    if len(shards.ids) == shards.count:
        return query
    is_chat = sa.exists().where(guilds.c.id == c.guild_id, ~guilds.c.is_server)
    shard = sa.case((is_chat, 0), else_=c.guild_id // (1 << 22) % shards.count)
    return query.where(shard.in_(shards.ids))


@lru_cache(4)  # Building it costs more than running it.
def _around(shards: Shards, limit: int) -> sa.Executable:
    now = sa.bindparam("now", type_=sa.BigInteger)
    lanes = [
        sa.select(_of_shards(shards, urgent).where(when).limit(most).subquery())
        for urgent in (True, False)
        for when, most in ((c.due_at <= now, limit), (c.due_at > now, 1))
    ]
    return sa.union_all(*lanes)


def around(tx: Transaction, shards: Shards, now: int, limit: int) -> tuple[list[Debt], Debt | None]:
    """The earliest `limit` rows that are due in each lane, and the first that is not due.

    Nothing may follow this in its transaction.
    """
    rows = sorted(read_last(tx, _around(shards, limit), {"now": now}), key=lambda row: row.due_at)
    coming = next((_read(row) for row in rows if row.due_at > now), None)
    return [_read(row) for row in rows if row.due_at <= now], coming


def first(tx: Transaction, shards: Shards) -> Debt | None:
    return around(tx, shards, now=-1, limit=0)[1]


def finish(tx: Transaction, outcomes: Mapping[Debt, Debt | None]) -> list[Debt]:
    """Replace each row by its outcome, or delete it. Returns the rows that were saved.

    A row that another transaction holds stays due, so that one game cannot stop the rest.
    """
    if not outcomes:
        return []
    is_listed = _KEY.in_([(debt.kind, debt.subject) for debt in outcomes])
    rows = tx.execute(owed.select().where(is_listed).with_for_update(skip_locked=True))
    free = {debt.key: debt for debt in map(_read, rows)}
    saved, deleted = [], []
    for debt, outcome in outcomes.items():
        if (stored := free.get(debt.key)) is None:
            continue
        if stored.serial != debt.serial:  # It has a new cause, so it stays due.
            cause = {name: getattr(stored, name) for name in ("due_at", "is_urgent", "serial")}
            saved.append(replace(outcome or Debt(*debt.key, debt.place_id, None), **cause))
        elif outcome:
            saved.append(outcome)
        else:
            deleted.append((debt.kind, debt.subject))
    if saved:
        write(tx, _SAVE, [_values(debt) for debt in saved])
    if deleted:
        write(tx, owed.delete().where(_KEY.in_(deleted)))
    return saved


def get(tx: Transaction, kind: str, subject: int) -> Debt | None:
    row = tx.execute(owed.select().filter_by(kind=kind, subject=subject)).first()
    return _read(row) if row else None


def failing_in(tx: Transaction, place_id: int) -> list[Debt]:
    """A place's work that an admin could help along, the latest to fail first."""
    query = owed.select().where(c.guild_id == place_id, c.problem.is_not(None))
    return [_read(row) for row in tx.execute(query.order_by(c.failing_since.desc()))]


def drop_given_up(tx: Transaction, failing_before: int) -> None:
    write(tx, owed.delete().where(c.due_at.is_(None), c.failing_since < failing_before))
