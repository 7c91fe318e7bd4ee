"""A row for each game that has a deadline to keep, or a revision that may not be shown yet."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.model.clocks import Clock, Timed
from bot.model.duels import DuelStatus
from bot.storage.database import Row, Transaction, insert, replacing, write
from bot.storage.tables.duels import LIVE_DUEL, duels
from bot.storage.tables.live import clocks
from bot.storage.tables.places import guilds

c = clocks.c
_SET = replacing(clocks)
_ALL = sa.select(clocks, guilds.c.is_server).outerjoin(guilds, guilds.c.id == c.guild_id)
_GET = _ALL.where(c.game_id == sa.bindparam("game"))
_WATCHED = _ALL.where(c.ticked_at.is_not(None) | ~c.is_shown | (c.deadline <= sa.bindparam("now")))


def _read(row: Row) -> Clock:
    return Clock(
        game_id=row.game_id,
        kind=Timed(row.kind),
        place_id=row.guild_id,
        revision=row.revision,
        deadline=row.deadline,
        ticked_at=row.ticked_at,
        is_server=row.is_server is not False,
        is_shown=row.is_shown,
    )


def reset(tx: Transaction, clock: Clock) -> None:
    """Call with every change to a game, while holding its row."""
    values = {
        "game_id": clock.game_id,
        "kind": clock.kind.value,
        "guild_id": clock.place_id,
        "revision": clock.revision,
        "is_shown": False,
        "deadline": clock.deadline,
        "ticked_at": clock.ticked_at,
    }
    write(tx, _SET, values)


def remove(tx: Transaction, game_id: int) -> None:
    write(tx, clocks.delete().where(c.game_id == game_id))


def get(tx: Transaction, game_id: int) -> Clock | None:
    row = tx.execute(_GET, {"game": game_id}).first()
    return _read(row) if row else None


def watched(tx: Transaction, now: int) -> list[Clock]:
    return [_read(row) for row in tx.execute(_WATCHED, {"now": now})]


def tick(tx: Transaction, game_ids: Collection[int], now: int) -> None:
    if game_ids:
        write(
            tx, clocks.update().where(_unless_held(c.game_id.in_(game_ids))).values(ticked_at=now)
        )


def note_shown(tx: Transaction, shown: Collection[Clock]) -> None:
    if shown:
        revisions = [(clock.game_id, clock.revision) for clock in shown]
        unchanged = _unless_held(sa.tuple_(c.game_id, c.revision).in_(revisions))
        write(tx, clocks.update().where(unchanged).values(is_shown=True))
        write(tx, clocks.delete().where(_unless_held(c.is_shown & c.deadline.is_(None))))


def _unless_held(condition: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Leaves out rows that another transaction holds, so that one game cannot stop the rest."""
    free = sa.select(c.game_id).where(condition).with_for_update(skip_locked=True)
    return c.game_id.in_(free.correlate(None))


def adopt_duels(tx: Transaction) -> None:
    """Give a clock to each live duel that release 1.0 began. A turn under way starts afresh."""
    columns = [duels.c.id, sa.literal(Timed.DUEL.value), duels.c.guild_id, duels.c.revision]
    long_ago = sa.case((duels.c.status == DuelStatus.PLAYING.value, 1))
    found = sa.select(*columns, sa.false(), duels.c.deadline, long_ago).where(LIVE_DUEL)
    write(tx, insert(tx, clocks).from_select(clocks.c.keys(), found).on_conflict_do_nothing())
