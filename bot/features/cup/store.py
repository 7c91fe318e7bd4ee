"""Stored cups."""

from collections.abc import Iterable
from dataclasses import fields

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import places
from bot.db.database import Transaction, replacing, write
from bot.db.tables.cups import cup_pairs, cup_players, cups
from bot.db.tables.places import members
from bot.features.contests.model import Phase
from bot.features.cup.model import Cup, CupSnapshot, Entrant, Pair

c, p = cups.c, cup_players.c
_SAVE, _SAVE_PLAYER, _SAVE_PAIR = replacing(cups), replacing(cup_players), replacing(cup_pairs)
_PAIRS = sa.select(*(cup_pairs.c[field.name] for field in fields(Pair)))


def get(tx: Transaction, cup_id: int) -> CupSnapshot | None:
    """Load a cup whole, and hold it against other writers."""
    row = tx.execute(cups.select().filter_by(id=cup_id).with_for_update()).mappings().first()
    if row is None:
        return None
    values = {**row, "phase": Phase(row["phase"])}
    cup = Cup(place_id=values.pop("guild_id"), **values)
    is_member = (members.c.guild_id == p.guild_id) & (members.c.user_id == p.user_id)
    players = sa.select(p.user_id, members.c.name, p.joined_by, p.seed).outerjoin(
        members, is_member
    )
    entrants = {
        row.user_id: Entrant(Member(row.user_id, row.name), row.joined_by, row.seed)
        for row in tx.execute(players.where(p.cup_id == cup_id).order_by(p.joined_by))
    }
    pairs = tx.execute(_PAIRS.where(cup_pairs.c.cup_id == cup_id).order_by("round", "number"))
    locale = places.get(tx, cup.place_id).locale or "en"
    return CupSnapshot(cup, entrants, [Pair(*pair) for pair in pairs], locale)


def save(tx: Transaction, cup: Cup) -> None:
    write(tx, _SAVE, {**vars(cup), "guild_id": cup.place_id, "phase": cup.phase.value})


def save_entrant(tx: Transaction, cup: Cup, entrant: Entrant) -> None:
    keys = {"cup_id": cup.id, "user_id": entrant.member.id, "guild_id": cup.place_id}
    write(tx, _SAVE_PLAYER, keys | {"joined_by": entrant.joined_by, "seed": entrant.seed})


def remove_entrant(tx: Transaction, cup: Cup, user_id: int) -> None:
    write(tx, cup_players.delete().filter_by(cup_id=cup.id, user_id=user_id))


def save_pairs(tx: Transaction, cup: Cup, pairs: Iterable[Pair]) -> None:
    for pair in pairs:
        write(tx, _SAVE_PAIR, {**vars(pair), "cup_id": cup.id, "guild_id": cup.place_id})


def set_address(tx: Transaction, cup_id: int, channel_id: int, message_id: int) -> None:
    address = {"channel_id": channel_id, "message_id": message_id}
    write(tx, cups.update().filter_by(id=cup_id).values(address))


def delete(tx: Transaction, cup_id: int) -> None:
    write(tx, cups.delete().filter_by(id=cup_id))


def live_in(tx: Transaction, place_id: int) -> int | None:
    is_live = c.phase.in_([Phase.LOBBY.value, Phase.PLAYING.value])
    return tx.scalars(sa.select(c.id).where(c.guild_id == place_id, is_live)).first()


def of_member(tx: Transaction, user_id: int) -> list[int]:
    return list(tx.scalars(sa.select(p.cup_id).filter_by(user_id=user_id).order_by(p.cup_id)))


def of_face_off(tx: Transaction, contest_id: int) -> int | None:
    return tx.scalars(sa.select(cup_pairs.c.cup_id).filter_by(contest_id=contest_id)).first()
