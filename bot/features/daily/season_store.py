"""Closed seasons. A place's months are stored in order, so one date says how far that has got."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa

from bot.core.calendar import month_after, month_of
from bot.core.store import people
from bot.db.database import Transaction, insert, write
from bot.db.tables.places import guilds
from bot.db.tables.records import season_results, seasons
from bot.db.tables.solitaires import solitaires
from bot.features.daily.season_model import Placing

c, s = solitaires.c, season_results.c


def _open_from(place_id: int | sa.ColumnElement[int]) -> sa.ColumnElement[date]:
    stored = sa.select(seasons.c.open_from).where(seasons.c.guild_id == place_id)
    return sa.func.coalesce(stored.correlate_except(seasons).scalar_subquery(), date.min)


def _first_open_day(place_id: int | sa.ColumnElement[int]) -> sa.Select[date]:
    return sa.select(sa.func.min(c.day)).where(
        c.guild_id == place_id, c.day >= _open_from(place_id)
    )


def open_from(tx: Transaction, place_id: int) -> date:
    """The results of every earlier month are stored."""
    return tx.execute(sa.select(_open_from(place_id))).scalar_one()


def oldest_open(tx: Transaction, place_id: int) -> date | None:
    """The first month that has daily games and no stored results."""
    day = tx.scalar(_first_open_day(place_id))
    return month_of(day) if day else None


def places_open_before(tx: Transaction, month: date, limit: int) -> list[int]:
    """Some places that have such a month earlier than this one."""
    query = sa.select(guilds.c.id).where(_first_open_day(guilds.c.id).scalar_subquery() < month)
    return list(tx.scalars(query.order_by(guilds.c.id).limit(limit)))


def open_of_member(tx: Transaction, user_id: int) -> list[int]:
    """The places, in order, where the member has played in such a month."""
    played = sa.select(c.guild_id, sa.func.max(c.day).label("day")).where(c.user_id == user_id)
    last = played.group_by(c.guild_id).subquery()
    query = sa.select(last.c.guild_id).where(last.c.day >= _open_from(last.c.guild_id))
    return list(tx.scalars(query.order_by(last.c.guild_id)))


def hold(tx: Transaction, place_id: int) -> None:
    """Keep others from closing the place's months until the transaction ends."""
    write(tx, insert(tx, seasons).values((place_id, date.min)).on_conflict_do_nothing())
    write(tx, seasons.select().filter_by(guild_id=place_id).with_for_update())


def store(tx: Transaction, place_id: int, month: date, placings: Sequence[Placing]) -> None:
    """Close the oldest open month of a place that this transaction holds."""
    rows = [
        {"user_id": user_id, "rank": rank, "points": points.total, "deals": points.deals}
        for rank, user_id, points in placings
    ]
    if rows:
        write(tx, season_results.insert().values(guild_id=place_id, month=month), rows)
    write(tx, seasons.update().filter_by(guild_id=place_id).values(open_from=month_after(month)))


def deck_on(tx: Transaction, place_id: int, day: date) -> str:
    """The cards of a day on which someone played, however long ago."""
    query = sa.select(c.deck).filter_by(guild_id=place_id, day=day)
    return str(tx.scalar(query.limit(1)))


def titles(tx: Transaction, place_id: int, user_id: int) -> list[date]:
    """The months that a member won, newest first. They are hidden while the member is unranked."""
    query = sa.select(s.month).filter_by(guild_id=place_id, user_id=user_id, rank=1)
    query = query.where(people.is_ranked(place_id, s.user_id))
    return sorted(tx.scalars(query), reverse=True)
