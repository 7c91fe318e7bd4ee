"""Each member's running counts. `bot/db/tables/records.py` lists their names."""

import sqlalchemy as sa

from bot.core.members import Tally
from bot.db.database import Transaction, upsert, write
from bot.db.tables.records import COUNTS, records

_ADD = upsert(records, **{name: f"records.{name} + excluded.{name}" for name in COUNTS})


def add(tx: Transaction, place_id: int, user_id: int, **amounts: int) -> None:
    row = {"guild_id": place_id, "user_id": user_id, **dict.fromkeys(COUNTS, 0), **amounts}
    write(tx, _ADD, row)


def add_result(tx: Transaction, place_id: int, user_id: int, prefix: str, result: Tally) -> None:
    """Add to the wins, losses and draws whose names begin with `prefix`."""
    add(tx, place_id, user_id, **{prefix + name: count for name, count in vars(result).items()})


def total(tx: Transaction, place_id: int, user_id: int, *names: str) -> int:
    query = sa.select(*(records.c[name] for name in names))
    return sum(tx.execute(query.filter_by(guild_id=place_id, user_id=user_id)).first() or ())
