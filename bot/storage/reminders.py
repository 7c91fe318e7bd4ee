"""The members who have asked to be mentioned in a server's recap."""

from datetime import date

import sqlalchemy as sa

from bot.storage.database import Transaction, replacing, write
from bot.storage.tables.places import reminders
from bot.storage.tables.solitaires import solitaires

c, game = reminders.c, solitaires.c
_SAVE = replacing(reminders)


def add(tx: Transaction, place_id: int, user_id: int, today: date) -> None:
    write(tx, _SAVE, {"guild_id": place_id, "user_id": user_id, "asked_on": today})


def remove(tx: Transaction, place_id: int, user_id: int) -> None:
    write(tx, reminders.delete().filter_by(guild_id=place_id, user_id=user_id))


def in_place(tx: Transaction, place_id: int) -> list[int]:
    query = sa.select(c.user_id).where(c.guild_id == place_id).order_by(c.user_id)
    return list(tx.scalars(query))


def drop_idle(tx: Transaction, place_id: int, since: date) -> None:
    """Drop those who have neither asked nor begun a daily deal after that day."""
    has_played = sa.exists().where(
        game.user_id == c.user_id, game.guild_id == place_id, game.day > since
    )
    write(tx, reminders.delete().where(c.guild_id == place_id, c.asked_on <= since, ~has_played))
