"""Each server's weekly game night."""

import sqlalchemy as sa

from bot.db.database import Row, Transaction, replacing, write
from bot.db.tables.places import game_nights
from bot.db.tables.records import records
from bot.features.night.model import Night, Weekday
from bot.features.records.model import Ranking, Wins
from bot.features.records.rankings import ranked, ranking_of, recorded

r = records.c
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
        skipped_week=row.skipped_week,
        changed_at=row.changed_at or 0,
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
        "skipped_week": night.skipped_week and night.skipped_week.isoformat(),
        "changed_at": night.changed_at,
    }
    write(tx, _SAVE, values)


def delete(tx: Transaction, place_id: int) -> None:
    write(tx, game_nights.delete().filter_by(guild_id=place_id))


def of_nights(tx: Transaction, place_id: int, positions: range, user_id: int) -> Ranking:
    query = sa.select(r.user_id, r.night_wins)
    results = query.where(recorded(place_id), r.night_wins > 0).subquery()
    rows = ranked(tx, place_id, results, [results.c.night_wins.desc()], positions, user_id)
    return ranking_of(rows, [Wins(row.night_wins) for row in rows])
