"""Each server's champion role, and who has been given it."""

from collections.abc import Iterable

from bot.model.calendar import Calendar
from bot.model.champions import ChampionRole, Holder
from bot.model.problems import Problem
from bot.storage import places
from bot.storage.database import Row, Transaction, insert, replacing, write
from bot.storage.tables.places import champion_roles, role_holders

_SAVE = replacing(champion_roles)


def _read(row: Row) -> ChampionRole:
    problem = Problem(row.problem) if row.problem else None
    return ChampionRole(row.guild_id, row.role_id, row.month, row.retry_at, problem)


def get(tx: Transaction, place_id: int) -> ChampionRole | None:
    """To change it, first hold its place."""
    row = tx.execute(champion_roles.select().filter_by(guild_id=place_id)).first()
    return _read(row) if row else None


def save(tx: Transaction, role: ChampionRole) -> ChampionRole:
    values = {
        "guild_id": role.place_id,
        "role_id": role.role_id,
        "month": role.month,
        "retry_at": role.retry_at,
        "problem": role.problem.value if role.problem else None,
    }
    write(tx, _SAVE, values)
    return role


def delete(tx: Transaction, place_id: int) -> None:
    write(tx, champion_roles.delete().filter_by(guild_id=place_id))


def everywhere(tx: Transaction) -> list[tuple[ChampionRole, Calendar]]:
    """The roles of the servers that the bot is in."""
    rows = tx.execute(places.with_calendars(champion_roles))
    return [(_read(row), places.read_calendar(row)) for row in rows]


def holders_in(tx: Transaction, place_id: int) -> set[Holder]:
    return {Holder(*row) for row in tx.execute(role_holders.select().filter_by(guild_id=place_id))}


def held_by(tx: Transaction, user_id: int) -> list[Holder]:
    return [Holder(*row) for row in tx.execute(role_holders.select().filter_by(user_id=user_id))]


def add_holders(tx: Transaction, holders: Iterable[Holder]) -> None:
    for holder in holders:
        row = (holder.place_id, holder.user_id, holder.role_id)
        write(tx, insert(tx, role_holders).values(row).on_conflict_do_nothing())


def remove_holder(tx: Transaction, holder: Holder) -> None:
    key = {"guild_id": holder.place_id, "user_id": holder.user_id, "role_id": holder.role_id}
    write(tx, role_holders.delete().filter_by(**key))
