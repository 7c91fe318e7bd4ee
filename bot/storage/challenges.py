"""A challenge's card, read without loading its contest whole."""

import sqlalchemy as sa

from bot.model.challenges import MOST_LISTED, Challenge
from bot.model.contests import Contest, Result
from bot.model.people import Member
from bot.model.rankings import ranks
from bot.storage import people, places
from bot.storage.database import Transaction
from bot.storage.tables.places import members
from bot.storage.tables.solitaires import solitaires

s = solitaires.c


def card_of(tx: Transaction, contest: Contest) -> Challenge:
    """The scores are read after the contest, so they are at least as new as its revision."""
    is_host = s.user_id == contest.host_id
    query = (
        sa.select(s.user_id, s.score, members.c.name, sa.func.count().over().label("scores"))
        .select_from(solitaires)
        .outerjoin(members, (members.c.guild_id == s.guild_id) & (members.c.user_id == s.user_id))
        .where(s.contest_id == contest.id, s.score.is_not(None))
        .order_by(is_host.desc(), s.score.desc(), s.id)
    )
    rows = tx.execute(query.limit(MOST_LISTED + 1)).all()
    scores = [(Member(row.user_id, row.name), row.score) for row in rows]
    host = next((score for score in scores if score[0].id == contest.host_id), None)
    best = sorted(scores, key=lambda score: -score[1])[:MOST_LISTED]
    placed = zip(ranks([points for _, points in best]), best, strict=True)
    leaders = [Result(rank, member, points) for rank, (member, points) in placed]
    locale = places.get(tx, contest.place_id).locale or contest.locale
    namesakes = people.namesakes(tx, contest.place_id, (member for member, _ in scores))
    return Challenge(contest, locale, host, leaders, rows[0].scores if rows else 0, namesakes)
