"""Spent tries at open deals, of members who were since forgotten."""

import hashlib
from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from bot.core.calendar import DAY, Calendar
from bot.db.database import Transaction, insert, write
from bot.db.tables.places import spent_tries


def mark_of(deck: str, user_id: int) -> str:
    return hashlib.sha256(f"{deck} {user_id}".encode()).hexdigest()


def remember_try(tx: Transaction, place_id: int, last_day: date, deck: str, user_id: int) -> None:
    row = (place_id, last_day, mark_of(deck, user_id))
    write(tx, insert(tx, spent_tries).values(row).on_conflict_do_nothing())


def oldest_open_day(now: int) -> date:
    """No time zone is a whole day behind UTC, so no deal before this can be started."""
    return Calendar().day_at(now) - DAY


def drop_old_tries(tx: Transaction, now: int) -> None:
    write(tx, spent_tries.delete().where(spent_tries.c.day < oldest_open_day(now)))


def was_tried(tx: Transaction, place_id: int, deck: str, user_id: int) -> bool:
    return bool(who_tried(tx, place_id, deck, [user_id]))


def who_tried(tx: Transaction, place_id: int, deck: str, user_ids: Collection[int]) -> set[int]:
    by_mark = {mark_of(deck, user_id): user_id for user_id in user_ids}
    here = sa.select(spent_tries.c.mark).where(spent_tries.c.guild_id == place_id)
    return {by_mark[mark] for mark in tx.scalars(here.where(spent_tries.c.mark.in_(by_mark)))}
