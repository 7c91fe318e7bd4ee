"""Members' names and locales in each place, their choices everywhere, and who is unranked."""

from collections.abc import Collection, Iterable
from typing import Any

import sqlalchemy as sa

from bot.core.letters import looks
from bot.core.members import Member, Player
from bot.db.database import Row, Transaction, insert, replacing, upsert, write
from bot.db.tables.places import members, players, unranked

PLAYER_COLUMNS = (players.c.as_text.label("prefers_text"), players.c.games)
_NOTE = replacing(members)
_UNRANK = replacing(unranked)
_WELCOME_BACK = unranked.delete().filter_by(
    guild_id=sa.bindparam("place"), user_id=sa.bindparam("member"), has_left=True
)
_CHOOSE_TEXT = upsert(players, as_text="excluded.as_text")
_COUNT_GAME = upsert(players, games="players.games + 1")
_NEWCOMER = {"as_text": False, "games": 0}


def note(
    tx: Transaction,
    place_id: int,
    user_id: int,
    name: str,
    locale: str,
    username: str | None = None,
) -> None:
    seen_as = {"name": name, "locale": locale, "username": username}
    write(tx, _NOTE, {"guild_id": place_id, "user_id": user_id, **seen_as})
    write(tx, _WELCOME_BACK, {"place": place_id, "member": user_id})


def named(tx: Transaction, place_id: int, user_ids: Collection[int]) -> dict[int, Member]:
    """Every one of these members, with a name if they have been seen here."""
    found = {user_id: Member(user_id) for user_id in user_ids}
    if found:
        query = members.select().where(members.c.guild_id == place_id, members.c.user_id.in_(found))
        for row in tx.execute(query):
            found[row.user_id] = Member(row.user_id, row.name, row.locale, row.username)
    return found


def namesakes(tx: Transaction, place_id: int, of: Iterable[Member]) -> list[Member]:
    """The place's members whose names look like any of these.

    Passing them all to `markup.names` gives a member the same `#42` on every page and screen.
    """
    wanted = {looks(member.name) for member in of if member.name}
    if not wanted:
        return []
    query = sa.select(members.c.user_id, members.c.name).where(members.c.guild_id == place_id)
    return [Member(user_id, name) for user_id, name in tx.execute(query) if looks(name) in wanted]


def read_player(row: Row | None) -> Player:
    """From a row with `PLAYER_COLUMNS`, which an outer join may have left empty."""
    if row is None or row.games is None:
        return Player()
    return Player(row.prefers_text, row.games)


def player(tx: Transaction, user_id: int) -> Player:
    query = sa.select(*PLAYER_COLUMNS).where(players.c.user_id == user_id)
    return read_player(tx.execute(query).first())


def players_of(tx: Transaction, user_ids: Collection[int]) -> dict[int, Player]:
    """Those of these members who have made a choice or finished a game."""
    if not user_ids:
        return {}
    query = sa.select(players.c.user_id, *PLAYER_COLUMNS).where(players.c.user_id.in_(user_ids))
    return {row.user_id: read_player(row) for row in tx.execute(query)}


def choose_text(tx: Transaction, user_id: int, as_text: bool) -> None:
    write(tx, _CHOOSE_TEXT, {**_NEWCOMER, "user_id": user_id, "as_text": as_text})


def count_game(tx: Transaction, user_id: int) -> None:
    write(tx, _COUNT_GAME, {**_NEWCOMER, "user_id": user_id, "games": 1})


def is_ranked(
    place_id: int | sa.ColumnElement[int], user_id: sa.ColumnElement[int]
) -> sa.ColumnElement[bool]:
    """The one definition of who may appear on a place's tables and hold its titles."""
    return user_id.not_in(_unranked_in(place_id).correlate_except(unranked))


def _unranked_in(place_id: int | sa.ColumnElement[int]) -> sa.Select[Any]:
    return sa.select(unranked.c.user_id).where(unranked.c.guild_id == place_id)


def unranked_ids(tx: Transaction, place_id: int) -> list[int]:
    """Those whom an admin has unranked, and those who have left the server."""
    return list(tx.scalars(_unranked_in(place_id).order_by(unranked.c.user_id)))


def unranked_by_admins(tx: Transaction, place_id: int) -> list[int]:
    query = _unranked_in(place_id).where(~unranked.c.has_left)
    return list(tx.scalars(query.order_by(unranked.c.user_id)))


def unrank(tx: Transaction, place_id: int, user_id: int) -> None:
    write(tx, _UNRANK, {"guild_id": place_id, "user_id": user_id, "has_left": False})


def note_departure(tx: Transaction, place_id: int, user_id: int) -> None:
    """Unrank a member who has left the server, until they next use the bot there."""
    known = sa.select(members.c.guild_id, members.c.user_id, sa.true())
    row = known.filter_by(guild_id=place_id, user_id=user_id)  # They may have just been forgotten.
    write(tx, insert(tx, unranked).from_select(list(unranked.c), row).on_conflict_do_nothing())


def rank_again(tx: Transaction, place_id: int, user_id: int) -> None:
    write(tx, unranked.delete().filter_by(guild_id=place_id, user_id=user_id, has_left=False))
