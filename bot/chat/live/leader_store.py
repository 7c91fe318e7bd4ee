"""Which process serves each shard."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.db import schema
from bot.db.database import Transaction, refuse_if_any, replacing, write
from bot.db.tables.live import leaders

_SAVE = replacing(leaders)
_NOTE_ALIVE = leaders.update().where(leaders.c.process == sa.bindparam("leader"))


def take_over(tx: Transaction, process: int, shard_ids: Collection[int]) -> bool:
    """Returns whether any of the shards had a leader before.

    Raises `BadDatabase` if a newer release has migrated the database.
    """
    schema.revision(tx)
    former = tx.execute(leaders.select().where(leaders.c.shard.in_(shard_ids))).first()
    rows = [{"shard": shard, "process": process, "seen_at": None} for shard in sorted(shard_ids)]
    write(tx, _SAVE, rows)
    return former is not None


def note_alive(tx: Transaction, process: int, now: int) -> None:
    write(tx, _NOTE_ALIVE, {"leader": process, "seen_at": now})


def last_seen(tx: Transaction, shard_ids: Collection[int]) -> int | None:
    """When the process in charge of these shards last looked at their owed work."""
    query = sa.select(sa.func.min(leaders.c.seen_at)).where(leaders.c.shard.in_(shard_ids))
    seen_at: int | None = tx.scalar(query)
    return seen_at


def check(tx: Transaction, process: int, shard_ids: Collection[int]) -> None:
    """Make the transaction fail with `Refused` if another process has taken over."""
    shards = ", ".join(map(str, shard_ids))
    is_anothers = f"shard IN ({shards}) AND process <> {process}"
    refuse_if_any(tx, f"SELECT 1 FROM {leaders.name} WHERE {is_anothers}")
