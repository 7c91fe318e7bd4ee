"""What a restore takes over from the data that it replaces.

A backup knows nothing of what the bot has done on Discord since, nor of who has asked to be
forgotten since. Neither can be undone by restoring, so both are copied into the restored data.
"""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from bot.db import erasure, schema
from bot.db.database import Transaction, insert
from bot.db.tables.cups import cups
from bot.db.tables.duels import LIVE_DUEL, duels
from bot.db.tables.live import owed, posts
from bot.db.tables.places import daily_cards, forgotten, guilds, role_holders
from bot.db.tables.solitaires import LIVE_CONTEST, contests, solitaires

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Carried:
    forgotten: Rows
    posts: Rows
    daily_cards: Rows
    role_holders: Rows
    recap_days: Rows
    open_nights: Rows
    addresses: dict[sa.Table, Rows]  # Where each game's public message is.
    ended: set[int]  # The ids of the duels and contests that are over.
    first_game: int | None


def read(present: Transaction) -> Carried:
    """This migrates the present data first, so the caller must roll it back or discard it."""
    schema.upgrade(present, schema.revisions()[-1])

    def rows(query: sa.Select[*tuple[Any, ...]]) -> Rows:
        return [dict(row) for row in present.execute(query).mappings()]

    def addresses(table: sa.Table) -> Rows:
        columns = table.c.id.label("game"), table.c.channel_id, table.c.message_id
        return rows(sa.select(*columns).where(table.c.message_id.is_not(None)))

    recap_days = sa.select(guilds.c.id.label("place"), guilds.c.recap_day.label("day"))
    is_open_night = LIVE_CONTEST, contests.c.mode == "night", contests.c.round == 0
    return Carried(
        forgotten=rows(forgotten.select()),
        # A cup is played again from the backup's round, and its new pairs must be told.
        posts=rows(posts.select().where(posts.c.subject.not_in(sa.select(cups.c.id)))),
        daily_cards=rows(daily_cards.select()),
        role_holders=rows(role_holders.select()),
        recap_days=rows(recap_days.where(guilds.c.recap_day.is_not(None))),
        open_nights=rows(contests.select().where(*is_open_night)),
        addresses={table: addresses(table) for table in (contests, cups, duels)},
        ended={*_ids(present, duels), *_ids(present, contests)} - _live_games(present),
        first_game=present.scalar(sa.select(sa.func.min(solitaires.c.id))),
    )


def is_sequel(restored: Transaction, carried: Carried) -> bool:
    """False if the present data began afresh after the backup, as it does when a disk is lost."""
    last_game = restored.scalar(sa.select(sa.func.max(solitaires.c.id)))
    return last_game is None or (carried.first_game or last_game + 1) <= last_game


def write(restored: Transaction, carried: Carried) -> list[int]:
    """Returns the members of the restored data who have been forgotten since it was backed up."""
    known = set(map(tuple, restored.execute(forgotten.select())))
    since = {row["mark"] for row in carried.forgotten if tuple(row.values()) not in known}
    # The bot may have taken these roles back since, so it must ask Discord who has them.
    restored.execute(role_holders.update().values(given_at=None))
    _replace(restored, forgotten, carried.forgotten)
    _replace(restored, posts, carried.posts)
    _replace(restored, daily_cards, carried.daily_cards)
    _replace(restored, role_holders, carried.role_holders)
    _replace(restored, contests, carried.open_nights)
    _end_quietly(restored, _live_games(restored) & carried.ended)
    if carried.recap_days:
        day = sa.bindparam("day", type_=sa.Date)
        is_behind = guilds.c.id == sa.bindparam("place"), guilds.c.recap_day < day
        caught_up = guilds.update().where(*is_behind).values(recap_day=day)
        restored.execute(caught_up, carried.recap_days)
    for table, rows in carried.addresses.items():
        if rows:
            restored.execute(table.update().where(table.c.id == sa.bindparam("game")), rows)
    return [
        user_id for user_id in erasure.members_in(restored) if erasure.mark_of(user_id) in since
    ]


def _ids(tx: Transaction, table: sa.Table, *conditions: Any) -> set[int]:
    return set(tx.scalars(sa.select(table.c.id).where(*conditions)))


def _live_games(tx: Transaction) -> set[int]:
    return _ids(tx, duels, LIVE_DUEL) | _ids(tx, contests, LIVE_CONTEST)


def _end_quietly(tx: Transaction, game_ids: set[int]) -> None:
    """Their messages show how these games ended, so they must not come back to life."""
    for game_id in game_ids - _ids(tx, contests, contests.c.mode == "cup pair"):
        tx.execute(duels.delete().filter_by(id=game_id))
        tx.execute(contests.update().filter_by(id=game_id).values(phase="lapsed"))
        tx.execute(owed.delete().filter_by(subject=game_id))


def _replace(tx: Transaction, table: sa.Table, rows: Rows) -> None:
    if rows:
        statement, key = insert(tx, table), list(table.primary_key)
        values = {column.name: statement.excluded[column.name] for column in table.c}
        tx.execute(statement.on_conflict_do_update(index_elements=key, set_=values), rows)
