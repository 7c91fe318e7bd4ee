"""Deleting all that is stored about a member or a place, in whatever tables the schema has."""

import hashlib

import sqlalchemy as sa

from bot.db.database import Transaction, replacing, write
from bot.db.room import COPIES_ARE_KEPT
from bot.db.tables.columns import metadata
from bot.db.tables.duels import duels
from bot.db.tables.places import forgotten, guilds, members, players, unranked
from bot.db.tables.solitaires import solitaires


def mark_of(user_id: int) -> str:
    return hashlib.sha256(f"forgotten {user_id}".encode()).hexdigest()


def note_forgotten(tx: Transaction, user_id: int, now: int) -> None:
    """Leave a mark by which a restore can erase the member from an earlier backup."""
    write(tx, replacing(forgotten), {"mark": mark_of(user_id), "forgotten_at": now})


def drop_old_marks(tx: Transaction, now: int) -> None:
    """A mark lasts as long as any copy of the database that the bot keeps."""
    write(tx, forgotten.delete().where(forgotten.c.forgotten_at <= now - COPIES_ARE_KEPT))


def drop_leftovers(tx: Transaction, forgotten_before: int) -> set[int]:
    """Delete the last rows of members who were forgotten long ago. Returns their places."""
    found: set[int] = set()
    for table in metadata.sorted_tables:
        if "user_id" in table.c and "forgotten_at" in table.c:
            rows = table.delete().where(table.c.forgotten_at <= forgotten_before)
            found.update(tx.scalars(rows.returning(table.c.guild_id)))
    return found


def members_in(tx: Transaction) -> list[int]:
    """Every member whom any table names."""
    columns = [duels.c.player1, duels.c.player2]
    for table in metadata.sorted_tables:
        columns += [c for c in table.c if c.name == "user_id" or c.info.get("is_mention")]
    return sorted(filter(None, tx.scalars(sa.union(*map(sa.select, columns)))))


def erase_member(tx: Transaction, user_id: int, now: int) -> None:
    """A row that must outlive its member for a while is dated, for `drop_leftovers`."""
    for table in metadata.sorted_tables:
        if "user_id" in table.c and not table.info.get("outlives_member"):
            write(tx, table.delete().where(table.c.user_id == user_id))
        elif "user_id" in table.c and "forgotten_at" in table.c:
            is_first_time = table.c.user_id == user_id, table.c.forgotten_at.is_(None)
            write(tx, table.update().where(*is_first_time).values(forgotten_at=now))
        for column in table.c:
            if column.info.get("is_mention"):
                write(tx, table.update().where(column == user_id).values({column: None}))
    write(tx, unranked.delete().filter_by(user_id=user_id, has_left=True))
    write(tx, duels.delete().where((duels.c.player1 == user_id) | (duels.c.player2 == user_id)))
    _wipe_names(tx)


def erase_place(tx: Transaction, place_id: int) -> None:
    for table in metadata.sorted_tables:
        if "guild_id" in table.c:
            write(tx, table.delete().where(table.c.guild_id == place_id))
    write(tx, guilds.delete().where(guilds.c.id == place_id))
    was_seen = sa.exists().where(members.c.user_id == players.c.user_id)
    has_played = sa.exists().where(solitaires.c.user_id == players.c.user_id)
    write(tx, players.delete().where(~was_seen, ~has_played))
    _wipe_names(tx)


def _wipe_names(tx: Transaction) -> None:
    """SQLite zeroes a deleted row, but not the stale copies left when rows moved between pages."""
    if tx.dialect.name == "sqlite":
        tx.exec_driver_sql("CREATE TEMP TABLE kept AS SELECT * FROM members")
        tx.exec_driver_sql("DELETE FROM members")
        tx.exec_driver_sql("INSERT INTO members SELECT * FROM kept")
        tx.exec_driver_sql("DROP TABLE kept")
