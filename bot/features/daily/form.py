"""Best form: each day's second winner, who was furthest above their usual score.

Whoever has the day's top score cannot win it too.
"""

from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import people
from bot.db.database import Transaction
from bot.db.tables.places import members
from bot.db.tables.solitaires import solitaires
from bot.features.daily.post_model import BestForm
from bot.features.solitaire.model import Status
from bot.features.solitaire.store import of_member


def of_day(tx: Transaction, place_id: int, day: date) -> list[BestForm]:
    """More than one if they tie."""
    winners = _winners(place_id, solitaires.c.day == day)
    seen_here = (members.c.guild_id == place_id) & (members.c.user_id == winners.c.user_id)
    query = sa.select(winners, members.c.name).outerjoin(members, seen_here)
    rows = tx.execute(query.order_by(winners.c.user_id))
    return [BestForm(Member(row.user_id, row.name), row.lead) for row in rows]


def days_won(tx: Transaction, place_id: int, user_id: int, before: date) -> int:
    c = solitaires.c
    good_days = sa.select(c.day).where(of_member(place_id, user_id), c.score > c.usual)
    winners = _winners(place_id, c.day.in_(good_days.correlate(None)) & (c.day < before))
    return tx.scalar(sa.select(sa.func.count()).where(winners.c.user_id == user_id)) or 0


def _winners(place_id: int, days: sa.ColumnElement[bool]) -> sa.Subquery:
    c = solitaires.c
    top = sa.func.max(c.score).over(partition_by=c.day).label("top")
    games = sa.select(c.day, c.user_id, c.score, (c.score - c.usual).label("lead"), top).where(
        c.guild_id == place_id,
        days,
        c.status == Status.FINISHED.value,
        people.is_ranked(place_id, c.user_id),
    )
    g: Any = games.subquery().c
    best = sa.func.max(g.lead).over(partition_by=g.day).label("best")
    others = sa.select(g.user_id, g.lead, best).where(g.score < g.top, g.lead > 0).subquery().c
    return sa.select(others.user_id, others.lead).where(others.lead == others.best).subquery()
