"""Each place's daily deck."""

from datetime import date

import sqlalchemy as sa

from bot.core.calendar import DAY
from bot.core.store import people
from bot.db.database import Transaction, insert, write
from bot.db.tables.live import owed
from bot.db.tables.places import daily_cards, deals, spent_tries
from bot.db.tables.solitaires import solitaires
from bot.features.daily.model import DAILY_POST
from bot.features.solitaire.model import Status
from bot.features.solitaire.store import of_member
from bot.features.solitaire.tries import mark_of, oldest_open_day

game = solitaires.c
_PLACE, _DAY = sa.bindparam("place", type_=sa.BigInteger), sa.bindparam("day", type_=sa.Date)


def _played_before(day: sa.ColumnElement[date]) -> sa.ScalarSelect[date]:
    query = sa.select(game.day).where(
        game.guild_id == _PLACE,
        game.day < day,
        game.status == Status.FINISHED.value,
        people.is_ranked(_PLACE, game.user_id),
    )
    return query.order_by(game.day.desc()).limit(1).scalar_subquery()


def deck_of(tx: Transaction, place_id: int, day: date, fresh: str) -> str:
    """The day's deck. The first caller's `fresh` deck becomes it."""
    write(tx, insert(tx, deals).values((place_id, day, fresh)).on_conflict_do_nothing())
    query = sa.select(deals.c.deck).where(deals.c.guild_id == place_id, deals.c.day == day)
    return str(tx.scalar(query))


def was_day_tried(tx: Transaction, place_id: int, day: date, user_id: int) -> bool:
    of_that_deal = (spent_tries.c.guild_id == place_id) & (spent_tries.c.day == day)
    query = sa.select(deals.c.deck, spent_tries.c.mark).join(spent_tries, of_that_deal)
    tries = tx.execute(query.where(deals.c.guild_id == place_id, deals.c.day == day))
    return any(mark == mark_of(deck, user_id) for deck, mark in tries)


def last_day_played(tx: Transaction, place_id: int) -> date | None:
    return tx.scalar(sa.select(_played_before(_DAY)), {"place": place_id, "day": date.max})


def drop_old_deals(tx: Transaction, now: int) -> None:
    day = oldest_open_day(now)
    write(tx, deals.delete().where(deals.c.day < day))
    # A game can still be finished, and change its card, on the day after its own.
    is_owed = sa.exists().where(owed.c.kind == DAILY_POST, owed.c.subject == daily_cards.c.id)
    write(tx, daily_cards.delete().where(daily_cards.c.day < day - DAY, ~is_owed))


def days_finished(tx: Transaction, place_id: int, user_id: int) -> set[date]:
    """The days whose deal the member finished in time."""
    # Asked in one step, SQLite reads the index of everyone's daily games instead of the member's.
    dailies = sa.select(game.id).where(of_member(place_id, user_id), game.day.is_not(None))
    query = sa.select(game.day).where(game.id.in_(dailies), game.status == Status.FINISHED.value)
    return set(tx.scalars(query))
