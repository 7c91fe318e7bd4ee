"""What challenges and face-offs ask of a contest without loading it whole."""

import sqlalchemy as sa

from bot.model.challenges import MOST_LISTED, Challenge
from bot.model.contests import Contest, Result
from bot.model.people import Member
from bot.model.rankings import ranks
from bot.storage import places
from bot.storage.database import Transaction, write
from bot.storage.tables.places import members
from bot.storage.tables.solitaires import contests, solitaires

c, s = contests.c, solitaires.c
_IS_WANTED = c.id == sa.bindparam("contest")
_HOLD = sa.select(c.id).where(_IS_WANTED).with_for_update()
_NEXT_REVISION = contests.update().where(_IS_WANTED).values(revision=c.revision + 1)
_MARK_UNSHOWN = sa.text(
    "INSERT INTO timers (game_id, kind, guild_id, revision, is_shown, due_at) "
    "SELECT id, mode, guild_id, revision, false, CASE WHEN phase = 'playing' THEN deadline END "
    "FROM contests WHERE id = :contest "
    "ON CONFLICT (game_id) DO UPDATE SET revision = excluded.revision, is_shown = false"
)


def hold(tx: Transaction, contest_id: int) -> None:
    """Hold a contest against other writers, from the next round trip on."""
    write(tx, _HOLD, {"contest": contest_id})


def note_change(tx: Transaction, contest_id: int) -> None:
    """Make a new revision of the card. It reads nothing, so it can travel with the commit."""
    for statement in _NEXT_REVISION, _MARK_UNSHOWN:
        write(tx, statement, {"contest": contest_id})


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
    return Challenge(contest, locale, host, leaders, rows[0].scores if rows else 0)
