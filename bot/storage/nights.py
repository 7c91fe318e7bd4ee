"""Each server's weekly game night."""

import sqlalchemy as sa

from bot.model.calendar import Calendar
from bot.model.nights import Night, Weekday
from bot.model.problems import Problem
from bot.storage import places
from bot.storage.database import Row, Transaction, replacing, write
from bot.storage.tables.places import game_nights

_SAVE = replacing(game_nights)
_GET = game_nights.select().where(game_nights.c.guild_id == sa.bindparam("place"))


def _read(row: Row) -> Night:
    return Night(
        place_id=row.guild_id,
        channel_id=row.channel_id,
        weekday=Weekday(row.weekday),
        time=row.minute_of_day,
        deals=row.deals,
        minutes=row.minutes,
        role_id=row.role_id,
        last_day=row.last_day,
        problem=Problem(row.problem) if row.problem else None,
    )


def get(tx: Transaction, place_id: int) -> Night | None:
    """To change it, first hold its place."""
    row = tx.execute(_GET, {"place": place_id}).first()
    return _read(row) if row else None


def save(tx: Transaction, night: Night) -> None:
    values = {
        "guild_id": night.place_id,
        "channel_id": night.channel_id,
        "weekday": int(night.weekday),
        "minute_of_day": night.time,
        "deals": night.deals,
        "minutes": night.minutes,
        "role_id": night.role_id,
        "last_day": night.last_day,
        "problem": night.problem.value if night.problem else None,
    }
    write(tx, _SAVE, values)


def note_refused(tx: Transaction, place_id: int, is_gone: bool) -> None:
    """The lobby could not be posted."""
    problem = Problem.with_channel(is_gone)
    write(tx, game_nights.update().filter_by(guild_id=place_id).values(problem=problem.value))


def delete(tx: Transaction, place_id: int) -> None:
    write(tx, game_nights.delete().filter_by(guild_id=place_id))


def everywhere(tx: Transaction) -> list[tuple[Night, Calendar]]:
    """The nights of the servers that the bot is in."""
    rows = tx.execute(places.with_calendars(game_nights))
    return [(_read(row), places.read_calendar(row)) for row in rows]
