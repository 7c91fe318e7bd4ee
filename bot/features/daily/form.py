"""Best form: each day's second winner, who was furthest above their usual score.

Whoever has the day's top score cannot win it too.
"""

from datetime import date

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import people
from bot.db.database import Transaction
from bot.db.tables.places import members
from bot.db.tables.solitaires import solitaires
from bot.features.daily.post_model import BestForm
from bot.features.solitaire.model import Status

c = solitaires.c


def of_day(tx: Transaction, place_id: int, day: date) -> list[BestForm]:
    """More than one if they tie."""
    seen_here = (members.c.guild_id == place_id) & (members.c.user_id == c.user_id)
    query = sa.select(c.user_id, members.c.name, (c.score - c.usual).label("lead"))
    may_win = _may_win(solitaires, place_id, day)
    rows = tx.execute(query.outerjoin(members, seen_here).where(may_win).order_by(c.user_id)).all()
    best = max((row.lead for row in rows), default=None)
    return [BestForm(Member(row.user_id, row.name), row.lead) for row in rows if row.lead == best]


def days_won(tx: Transaction, place_id: int, user_id: int, before: date) -> int:
    """A day is dropped at the first better rival, so most of its games are never read."""
    own = (
        sa.select(c.day, (c.score - c.usual).label("lead"))
        .where(c.user_id == user_id, c.day < before, _may_win(solitaires, place_id, c.day))
        .subquery()
    )
    rival = solitaires.alias("rival")
    was_beaten = sa.exists().where(
        rival.c.score - rival.c.usual > own.c.lead, _may_win(rival, place_id, own.c.day)
    )
    return tx.scalar(sa.select(sa.func.count()).select_from(own).where(~was_beaten)) or 0


def _may_win(
    games: sa.FromClause, place_id: int, day: date | sa.ColumnElement[date]
) -> sa.ColumnElement[bool]:
    """Whether a game of that day was above its player's usual, and below another's score."""
    higher = solitaires.alias()
    has_lost = sa.exists().where(
        _counts(higher, place_id, games.c.day), higher.c.score > games.c.score
    )
    return _counts(games, place_id, day) & (games.c.score > games.c.usual) & has_lost


def _counts(
    games: sa.FromClause, place_id: int, day: date | sa.ColumnElement[date]
) -> sa.ColumnElement[bool]:
    return sa.and_(
        games.c.guild_id == place_id,
        games.c.day == day,
        games.c.status == Status.FINISHED.value,
        people.is_ranked(place_id, games.c.user_id),
    )
