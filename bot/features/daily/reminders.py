"""The members who have asked to be mentioned in a server's recap."""

from datetime import date

import sqlalchemy as sa

from bot.core.calendar import DAY, Calendar
from bot.core.denials import Denied
from bot.core.visit import Visit
from bot.db.database import Transaction, replacing, write
from bot.db.tables.places import reminders
from bot.db.tables.solitaires import solitaires
from bot.features.daily import places as daily_places
from bot.features.daily.model import DailyDenial
from bot.features.daily.post_model import MOST_REMINDED

c, game = reminders.c, solitaires.c
_SAVE = replacing(reminders)
_PLACE = sa.bindparam("place", type_=sa.BigInteger)
_SINCE = sa.bindparam("since", type_=sa.Date)
_IN_PLACE = sa.select(c.user_id).where(c.guild_id == _PLACE).order_by(c.user_id)
_PLAYED = sa.exists().where(
    game.user_id == c.user_id, game.guild_id == c.guild_id, game.day > _SINCE
)
_DROP_IDLE = reminders.delete().where(c.asked_on <= _SINCE, ~_PLAYED)
_LAPSES_AFTER = 7 * DAY  # Without play.


def add(tx: Transaction, place_id: int, user_id: int, today: date) -> None:
    write(tx, _SAVE, {"guild_id": place_id, "user_id": user_id, "asked_on": today})


def remove(tx: Transaction, place_id: int, user_id: int) -> None:
    write(tx, reminders.delete().filter_by(guild_id=place_id, user_id=user_id))


def in_place(tx: Transaction, place_id: int) -> list[int]:
    return list(tx.scalars(_IN_PLACE, {"place": place_id}))


def drop_idle(tx: Transaction, place_id: int, last_day: date) -> None:
    """Drop those who neither asked nor began a daily deal in the week that ended on that day."""
    write(tx, _DROP_IDLE.filter_by(guild_id=place_id), {"since": last_day - _LAPSES_AFTER})


def drop_idle_everywhere(tx: Transaction, now: int) -> None:
    """The same for servers that get no post, by the last day that has ended in every time zone."""
    write(tx, _DROP_IDLE, {"since": Calendar().day_at(now) - 2 * DAY - _LAPSES_AFTER})


def switch_on(tx: Transaction, visit: Visit) -> None:
    place = daily_places.get(tx, visit.place_id, hold=True)
    if place.recap_channel_id is None:
        raise Denied(DailyDenial.NO_RECAP)
    others = set(in_place(tx, place.id)) - {visit.user_id}
    if len(others) >= MOST_REMINDED:
        raise Denied(DailyDenial.REMINDERS_FULL)
    add(tx, place.id, visit.user_id, place.calendar.day_at(visit.now))


def switch_off(tx: Transaction, visit: Visit) -> None:
    remove(tx, visit.place_id, visit.user_id)
