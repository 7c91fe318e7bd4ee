"""Each server's recent daily deals, and the tries at them of members who were since forgotten."""

import hashlib
from datetime import date

import sqlalchemy as sa

from bot.storage.database import Transaction, insert
from bot.storage.tables import deals, solitaires, spent_tries


def deck_of(tx: Transaction, guild_id: int, day: date, fresh: str) -> str:
    """The day's deck. The first caller's `fresh` deck becomes it."""
    tx.execute(insert(tx, deals).values((guild_id, day, fresh)).on_conflict_do_nothing())
    query = sa.select(deals.c.deck).where(deals.c.guild_id == guild_id, deals.c.day == day)
    return str(tx.scalar(query))


def _mark(deck: str, user_id: int) -> str:
    return hashlib.sha256(f"{deck} {user_id}".encode()).hexdigest()


def remember_tries(tx: Transaction, user_id: int, since: date) -> None:
    c = solitaires.c
    tried = sa.select(c.guild_id, c.day, c.deck).where(c.user_id == user_id, c.day >= since)
    for guild_id, day, deck in tx.execute(tried).all():
        row = (guild_id, day, _mark(deck, user_id))
        tx.execute(insert(tx, spent_tries).values(row).on_conflict_do_nothing())


def was_tried(tx: Transaction, guild_id: int, day: date, deck: str, user_id: int) -> bool:
    query = spent_tries.select().filter_by(guild_id=guild_id, day=day, mark=_mark(deck, user_id))
    return tx.execute(query).first() is not None


def drop_before(tx: Transaction, day: date) -> None:
    for table in deals, spent_tries:
        tx.execute(table.delete().where(table.c.day < day))
