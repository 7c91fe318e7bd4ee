"""A row for each game that has a moment to keep, or a revision that may not be shown yet."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.model.shared import Kind
from bot.model.timers import Timer
from bot.storage.database import Row, Transaction, upsert, write
from bot.storage.tables.live import timers
from bot.storage.tables.places import guilds

c = timers.c
_RESET = upsert(
    timers,
    revision="excluded.revision",
    is_shown="excluded.is_shown",
    due_at="excluded.due_at",
    # A change that leaves the moment alone must not hide that the clock has stood still.
    ticked_at=(
        "CASE WHEN timers.due_at = excluded.due_at "
        "AND (timers.ticked_at IS NULL) = (excluded.ticked_at IS NULL) "
        "THEN timers.ticked_at ELSE excluded.ticked_at END"
    ),
)
_NOW = sa.bindparam("now", type_=sa.BigInteger)
_WATCHED = (
    sa.select(timers, guilds.c.is_server)
    .outerjoin(guilds, guilds.c.id == c.guild_id)
    .where(c.ticked_at.is_not(None) | ~c.is_shown | (c.due_at <= _NOW))
)
_NEXT_DUE = sa.select(sa.func.min(c.due_at)).where(c.due_at > _NOW)
_TAKE_OVER = (
    sa.text(
        "INSERT INTO timers (game_id, kind, guild_id, revision, is_shown, due_at, ticked_at) "
        "SELECT game_id, kind, guild_id, revision, is_shown, deadline, ticked_at FROM clocks "
        "WHERE true ORDER BY game_id ON CONFLICT (game_id) DO UPDATE SET "
        "revision = excluded.revision, is_shown = excluded.is_shown, due_at = excluded.due_at, "
        "ticked_at = excluded.ticked_at WHERE timers.revision < excluded.revision"
    ),
    sa.text(
        "DELETE FROM clocks WHERE revision <= "
        "(SELECT revision FROM timers WHERE timers.game_id = clocks.game_id)"
    ),
)


def _read(row: Row) -> Timer:
    return Timer(
        game_id=row.game_id,
        kind=Kind(row.kind),
        place_id=row.guild_id,
        revision=row.revision,
        due_at=row.due_at,
        ticked_at=row.ticked_at,
        is_server=row.is_server is not False,
        is_shown=row.is_shown,
    )


def reset(tx: Transaction, timer: Timer) -> None:
    """Call with every new revision of a game, while holding its row."""
    values = {
        "game_id": timer.game_id,
        "kind": timer.kind.value,
        "guild_id": timer.place_id,
        "revision": timer.revision,
        "is_shown": False,
        "due_at": timer.due_at,
        "ticked_at": timer.ticked_at,
    }
    write(tx, _RESET, values)


def remove(tx: Transaction, game_id: int) -> None:
    write(tx, timers.delete().where(c.game_id == game_id))


def take_over_clocks(tx: Transaction) -> None:
    """Move in what release 1.1 wrote, before the deploy or during it."""
    for statement in _TAKE_OVER:
        write(tx, statement)


def watched(tx: Transaction, now: int) -> list[Timer]:
    """Those that are running, due or unshown."""
    return [_read(row) for row in tx.execute(_WATCHED, {"now": now})]


def next_due(tx: Transaction, now: int) -> int | None:
    found: int | None = tx.scalar(_NEXT_DUE, {"now": now})
    return found


def tick(tx: Transaction, running: Collection[Timer], now: int) -> None:
    if running:
        is_listed = c.game_id.in_([timer.game_id for timer in running]) & c.ticked_at.is_not(None)
        write(tx, timers.update().where(_unless_held(is_listed)).values(ticked_at=now))


def note_shown(tx: Transaction, shown: Collection[Timer]) -> None:
    if shown:
        revisions = [(timer.game_id, timer.revision) for timer in shown]
        unchanged = _unless_held(sa.tuple_(c.game_id, c.revision).in_(revisions))
        write(tx, timers.update().where(unchanged).values(is_shown=True))
        write(tx, timers.delete().where(_unless_held(c.is_shown & c.due_at.is_(None))))


def _unless_held(condition: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Leaves out rows that another transaction holds, so that one game cannot stop the rest."""
    free = sa.select(c.game_id).where(condition).with_for_update(skip_locked=True)
    return c.game_id.in_(free.correlate(None))
