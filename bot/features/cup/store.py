"""Stored cups."""

from collections.abc import Iterable
from dataclasses import fields, replace

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import places
from bot.db.database import Transaction, replacing, write
from bot.db.tables.cups import cup_pairs, cup_players, cups
from bot.db.tables.places import guilds, members
from bot.db.tables.solitaires import solitaires
from bot.features.contests.model import Phase
from bot.features.cup.model import Cup, CupSnapshot, Ending, Entrant, Pair
from bot.features.solitaire.store import PLAYED_OUT

c, p = cups.c, cup_players.c
_IS_LIVE = c.phase.in_([Phase.LOBBY.value, Phase.PLAYING.value])
_SAVE, _SAVE_PLAYER, _SAVE_PAIR = replacing(cups), replacing(cup_players), replacing(cup_pairs)
_PAIRS = sa.select(*(cup_pairs.c[field.name] for field in fields(Pair)))


def get(tx: Transaction, cup_id: int) -> CupSnapshot | None:
    """Load a cup whole, and hold it against other writers."""
    query = sa.select(cups, places.LOCALE).outerjoin(guilds, guilds.c.id == c.guild_id)
    row = tx.execute(query.where(c.id == cup_id).with_for_update(of=cups)).mappings().first()
    if row is None:
        return None
    values = {**row, "phase": Phase(row["phase"])}
    locale = values.pop(places.LOCALE.name) or "en"
    cup = Cup(place_id=values.pop("guild_id"), **values)
    is_member = (members.c.guild_id == p.guild_id) & (members.c.user_id == p.user_id)
    players = sa.select(
        p.user_id, members.c.name, members.c.username, p.joined_by, p.seed, p.has_left
    ).outerjoin(members, is_member)
    entrants = {
        row.user_id: Entrant(
            Member(row.user_id, row.name, username=row.username),
            row.joined_by,
            row.seed,
            row.has_left,
        )
        for row in tx.execute(players.where(p.cup_id == cup_id).order_by(p.joined_by))
    }
    pairs = tx.execute(_PAIRS.where(cup_pairs.c.cup_id == cup_id).order_by("round", "number"))
    return CupSnapshot(cup, entrants, [_pair(Pair(*pair)) for pair in pairs], locale)


def _pair(stored: Pair) -> Pair:
    return replace(stored, ending=Ending(stored.ending)) if stored.ending else stored


def save(tx: Transaction, cup: Cup) -> None:
    write(tx, _SAVE, {**vars(cup), "guild_id": cup.place_id, "phase": cup.phase.value})


def save_entrant(tx: Transaction, cup: Cup, entrant: Entrant) -> None:
    keys = {"cup_id": cup.id, "user_id": entrant.member.id, "guild_id": cup.place_id}
    write(tx, _SAVE_PLAYER, entrant._asdict() | keys)


def remove_entrant(tx: Transaction, cup: Cup, user_id: int) -> None:
    write(tx, cup_players.delete().filter_by(cup_id=cup.id, user_id=user_id))


def save_pairs(tx: Transaction, cup: Cup, pairs: Iterable[Pair]) -> None:
    for pair in pairs:
        state = {"is_decided": pair.is_decided, "ending": pair.ending and pair.ending.value}
        write(tx, _SAVE_PAIR, {**vars(pair), **state, "cup_id": cup.id, "guild_id": cup.place_id})


def has_finished_a_board(tx: Transaction, cup_id: int, user_id: int) -> bool:
    face_offs = sa.select(cup_pairs.c.contest_id).filter_by(cup_id=cup_id)
    is_theirs = solitaires.c.user_id == user_id, solitaires.c.contest_id.in_(face_offs)
    return bool(tx.scalar(sa.select(sa.exists().where(*is_theirs, PLAYED_OUT))))


def is_playing_the_final(tx: Transaction, found: CupSnapshot) -> bool:
    """Whether the winner of the final has begun its board, and not yet finished it."""
    final = found.current[0]
    theirs = {"contest_id": final.contest_id, "user_id": final.winner_id, "score": None}
    return bool(final.contest_id and tx.scalar(sa.select(solitaires.c.id).filter_by(**theirs)))


def lost_in(tx: Transaction, place_id: int, since: int) -> int | None:
    """The channel of a place's latest cup, if that was called off since then as out of reach."""
    latest = tx.execute(cups.select().filter_by(guild_id=place_id).order_by(c.id.desc()).limit(1))
    row = latest.first()
    return row.channel_id if row and row.is_out_of_reach and row.deadline > since else None


def delete(tx: Transaction, cup_id: int) -> None:
    write(tx, cups.delete().filter_by(id=cup_id))


def running_in(tx: Transaction, place_id: int) -> tuple[Phase, int] | None:
    """The phase of the place's cup, and when that ends."""
    row = tx.execute(sa.select(c.phase, c.deadline).where(c.guild_id == place_id, _IS_LIVE)).first()
    return (Phase(row.phase), row.deadline) if row else None


def live_in(tx: Transaction, place_id: int) -> int | None:
    return tx.scalars(sa.select(c.id).where(c.guild_id == place_id, _IS_LIVE)).first()


def of_member(tx: Transaction, user_id: int) -> list[int]:
    return list(tx.scalars(sa.select(p.cup_id).filter_by(user_id=user_id).order_by(p.cup_id)))


def of_face_off(tx: Transaction, contest_id: int) -> int | None:
    return tx.scalars(sa.select(cup_pairs.c.cup_id).filter_by(contest_id=contest_id)).first()
