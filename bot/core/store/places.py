"""Places: their settings, and whether they are still in use."""

from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from bot.core.calendar import Calendar
from bot.core.places import Place
from bot.core.visit import Visit
from bot.db.database import Row, Transaction, insert, write
from bot.db.tables.places import guilds

c = guilds.c
LOCALE = sa.func.coalesce(c.language, c.server_locale).label("place_locale")
_BATCH = 2000
_HAS_BOT = c.has_bot & c.left_at.is_(None)
_GET = guilds.select().where(c.id == sa.bindparam("place"))
_HOLD = _GET.with_for_update()
_SAVE = guilds.update().where(c.id == sa.bindparam("place"))
_ADD_USED = sa.text(
    "INSERT INTO guilds (id, is_server, has_bot, used_at, server_locale) "
    "VALUES (:place, :is_server, :has_bot, :now, :locale) ON CONFLICT DO NOTHING"
)
# Matching no row takes no lock, so a busy server's presses do not queue behind each other.
_NOTE_USE = sa.text(
    "UPDATE guilds SET used_at = :now, has_bot = :has_bot, left_at = NULL, server_locale = :locale "
    "WHERE id = :place AND (used_at < :now - 86400 OR left_at IS NOT NULL "
    "OR coalesce(server_locale, '') <> coalesce(:locale, ''))"
)


def _read_calendar(row: Row) -> Calendar:
    pairs = (pair.split("=") for pair in row.fixed_ends.split())
    return Calendar(
        row.timezone,
        {date.fromisoformat(day): int(end) for day, end in pairs},
        frozenset(map(date.fromisoformat, row.short_days.split())),
    )


def read(row: Row) -> Place:
    return Place(row.id, _read_calendar(row), row.server_locale, row.language, row.is_private)


def row_of(tx: Transaction, place_id: int, *, hold: bool = False) -> Row | None:
    """A place's whole row, in which a feature finds its own settings too."""
    return tx.execute(_HOLD if hold else _GET, {"place": place_id}).first()


def get(tx: Transaction, place_id: int, *, hold: bool = False) -> Place:
    """A place's settings. To change them, `hold` it against other writers."""
    row = row_of(tx, place_id, hold=hold)
    return read(row) if row else Place(place_id)


def change(tx: Transaction, place_id: int, **columns: object) -> None:
    write(tx, _SAVE, {"place": place_id, **columns})


def save(tx: Transaction, place: Place) -> Place:
    calendar = place.calendar
    change(
        tx,
        place.id,
        timezone=calendar.zone,
        fixed_ends=" ".join(f"{day}={end}" for day, end in calendar.fixed_ends.items()),
        short_days=" ".join(map(str, sorted(calendar.short_days))),
        language=place.language,
        is_private=place.is_private,
    )
    return place


def note_use(tx: Transaction, visit: Visit) -> None:
    values = {
        "place": visit.place_id,
        "is_server": visit.is_server,
        "has_bot": visit.has_bot,
        "now": visit.now,
        "locale": visit.server_locale,
    }
    write(tx, _ADD_USED, values)
    write(tx, _NOTE_USE, values)


def was_used(tx: Transaction, place_id: int) -> bool:
    return bool(tx.scalar(sa.select(c.used_at).filter_by(id=place_id)))


def with_bot(tx: Transaction) -> set[int]:
    return set(tx.scalars(sa.select(c.id).where(_HAS_BOT)))


def note_joined(tx: Transaction, server_ids: Collection[int]) -> None:
    ordered = sorted(server_ids)
    for start in range(0, len(ordered), _BATCH):
        rows = [{"id": server_id} for server_id in ordered[start : start + _BATCH]]
        present = {"has_bot": True, "left_at": None}
        statement = insert(tx, guilds).values(rows)
        write(tx, statement.on_conflict_do_update(index_elements=[c.id], set_=present))


def note_left(tx: Transaction, server_ids: Collection[int], now: int) -> None:
    if server_ids:
        write(tx, guilds.update().where(c.id.in_(server_ids)).values(left_at=now))


def abandoned(tx: Transaction, left_before: int, unused_since: int) -> int | None:
    """One place that removed the bot long ago, or that never had it and is long unused."""
    was_left = c.has_bot & (c.left_at <= left_before)
    is_unused = ~c.has_bot & (c.used_at <= unused_since)
    query = sa.select(c.id).where(was_left | is_unused).limit(1).with_for_update()
    return tx.scalars(query).first()
