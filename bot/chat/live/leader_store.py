"""Which process serves each shard."""

from collections.abc import Collection

from bot.db import schema
from bot.db.database import Transaction, refuse_if_any, replacing, write
from bot.db.tables.live import leaders

_SAVE = replacing(leaders)


def take_over(tx: Transaction, process: int, shard_ids: Collection[int]) -> None:
    """Raises `BadDatabase` if a newer release has migrated the database."""
    schema.revision(tx)
    write(tx, _SAVE, [{"shard": shard, "process": process} for shard in sorted(shard_ids)])


def check(tx: Transaction, process: int, shard_ids: Collection[int]) -> None:
    """Make the transaction fail with `Refused` if another process has taken over."""
    shards = ", ".join(map(str, shard_ids))
    is_anothers = f"shard IN ({shards}) AND process <> {process}"
    refuse_if_any(tx, f"SELECT 1 FROM {leaders.name} WHERE {is_anothers}")
