"""Keeping one member's invitations, to any game, from pestering another.

After a decline, or two pings that led to no game, the inviter cannot ping that member for a day.
"""

import sqlalchemy as sa

from bot.core.visit import Visit
from bot.db.database import Transaction, insert, write
from bot.db.tables.places import invitation_pings

_QUIET = 24 * 3600
_REMEMBERED = 7 * _QUIET
c = invitation_pings.c


def may_ping(tx: Transaction, visit: Visit, invited_id: int, lapses_at: int) -> bool:
    """Whether the visitor's invitation may ping that member. If so, store it as unanswered."""
    query = sa.select(c.ends_at, c.is_decline).where(
        _from(visit.place_id, visit.user_id, invited_id), c.id != visit.request_id
    )
    earlier = tx.execute(query).all()
    recent = [row for row in earlier if visit.now < row.ends_at + _QUIET]
    unanswered = [row for row in earlier if not row.is_decline]
    if any(row.is_decline for row in recent) or (recent and len(unanswered) >= 2):
        return False
    _add(tx, visit, visit.user_id, invited_id, lapses_at, is_decline=False)
    return True


def note_decline(tx: Transaction, visit: Visit, inviter_id: int) -> None:
    """The visitor has declined. That answers the inviter's pings so far."""
    write(tx, invitation_pings.delete().where(_from(visit.place_id, inviter_id, visit.user_id)))
    _add(tx, visit, inviter_id, visit.user_id, visit.now, is_decline=True)


def note_game(tx: Transaction, place_id: int, one_id: int, other_id: int) -> None:
    """The two are playing each other, so each may ping the other again."""
    either_way = _from(place_id, one_id, other_id) | _from(place_id, other_id, one_id)
    write(tx, invitation_pings.delete().where(either_way))


def drop_old(tx: Transaction, now: int) -> None:
    write(tx, invitation_pings.delete().where(c.ends_at < now - _REMEMBERED))


def _from(place_id: int, inviter_id: int, invited_id: int) -> sa.ColumnElement[bool]:
    return (c.user_id == inviter_id) & (c.guild_id == place_id) & (c.invited_id == invited_id)


def _add(
    tx: Transaction, visit: Visit, inviter_id: int, invited_id: int, ends_at: int, is_decline: bool
) -> None:
    row = (visit.request_id, visit.place_id, inviter_id, invited_id, ends_at, is_decline)
    write(tx, insert(tx, invitation_pings).values(row).on_conflict_do_nothing())
