"""Each server's champion role, and who has been given it."""

import sqlalchemy as sa

from bot.db.database import Transaction, replacing, upsert, write
from bot.db.tables.places import champion_roles, role_holders
from bot.features.daily.season_model import Holder

h = role_holders.c
_SAVE_ROLE = replacing(champion_roles)
_SAVE_HOLDER = upsert(role_holders, given_at="excluded.given_at")


def role_in(tx: Transaction, place_id: int) -> int | None:
    query = sa.select(champion_roles.c.role_id).filter_by(guild_id=place_id)
    return tx.scalars(query).first()


def set_role(tx: Transaction, place_id: int, role_id: int | None) -> None:
    write(tx, _SAVE_ROLE, {"guild_id": place_id, "role_id": role_id})


def holders_in(tx: Transaction, place_id: int) -> list[Holder]:
    query = sa.select(h.guild_id, h.user_id, h.role_id, h.given_at).filter_by(guild_id=place_id)
    return sorted(Holder(*row) for row in tx.execute(query))


def places_with_holders(tx: Transaction) -> list[int]:
    return list(tx.scalars(sa.select(h.guild_id).distinct()))


def save_holder(tx: Transaction, holder: Holder) -> None:
    write(tx, _SAVE_HOLDER, {**vars(holder), "guild_id": holder.place_id, "forgotten_at": None})


def remove_holder(tx: Transaction, holder: Holder) -> None:
    key = {"guild_id": holder.place_id, "user_id": holder.user_id, "role_id": holder.role_id}
    write(tx, role_holders.delete().filter_by(**key))


def places_of(tx: Transaction, user_id: int) -> list[int]:
    """Where the member holds a role."""
    return sorted(set(tx.scalars(sa.select(h.guild_id).filter_by(user_id=user_id))))
