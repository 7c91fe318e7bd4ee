"""Servers: their settings, and when the bot was removed from them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from bot.storage.database import Transaction, insert
from bot.storage.tables import guilds

c = guilds.c


@dataclass(frozen=True)
class Guild:
    id: int
    timezone: str = "UTC"
    recap_channel_id: int | None = None
    recap_day: date | None = None  # The last day that was recapped or passed over.
    left_at: int | None = None

    def day_at(self, now: int) -> date:
        """The calendar day in the server's time zone."""
        return datetime.fromtimestamp(now, ZoneInfo(self.timezone)).date()

    def end_of(self, day: date) -> int:
        midnight = datetime.combine(day + timedelta(1), time(), ZoneInfo(self.timezone))
        return int(midnight.timestamp())


def get(tx: Transaction, guild_id: int) -> Guild:
    row = tx.execute(guilds.select().where(c.id == guild_id)).first()
    return Guild(**row._asdict()) if row else Guild(guild_id)


def update(tx: Transaction, guild_id: int, **changes: Any) -> None:
    statement = insert(tx, guilds).values(id=guild_id, **changes)
    tx.execute(statement.on_conflict_do_update(index_elements=[c.id], set_=changes))


def present(tx: Transaction) -> set[int]:
    return set(tx.scalars(sa.select(c.id).where(c.left_at.is_(None))))


def mark(tx: Transaction, guild_ids: Collection[int], left_at: int | None) -> None:
    for guild_id in sorted(guild_ids):
        update(tx, guild_id, left_at=left_at)


def left_before(tx: Transaction, moment: int) -> int | None:
    """One server that was left before `moment`, if there is any."""
    query = sa.select(c.id).where(c.left_at <= moment).limit(1).with_for_update()
    return next(iter(tx.scalars(query)), None)


def with_recap(tx: Transaction) -> list[Guild]:
    query = guilds.select().where(c.recap_channel_id.is_not(None), c.left_at.is_(None))
    return [Guild(**row._asdict()) for row in tx.execute(query)]


def claim_recap(tx: Transaction, guild_id: int, day: date) -> bool:
    """True for exactly one caller per server and day."""
    due = (c.id == guild_id, c.recap_day < day)
    return tx.execute(guilds.update().where(*due).values(recap_day=day)).rowcount == 1
