"""Stored face-offs."""

from typing import Any

import sqlalchemy as sa

from bot.db.database import Transaction, write
from bot.db.tables.solitaires import contests, entrants, solitaires
from bot.features.contests import store as stored
from bot.features.contests.model import Contest, Phase
from bot.features.faceoff.model import FACE_OFF, FaceOffSnapshot
from bot.features.solitaire.modes import RivalScore

c, e, s = contests.c, entrants.c, solitaires.c
_HOLD_BOARDS = (
    sa.select(s.id).where(s.contest_id == sa.bindparam("contest")).order_by(s.id).with_for_update()
)


def get(tx: Transaction, face_off_id: int) -> FaceOffSnapshot | None:
    """Load and hold a face-off: its boards and then its own row, as a last move does."""
    write(tx, _HOLD_BOARDS, {"contest": face_off_id})
    found = stored.get(tx, face_off_id)
    if found is None or found.contest.mode.rival is not RivalScore.SECRET:
        return None
    begun = [game for game in found.games if not game.is_unseen]
    return FaceOffSnapshot(found.contest, found.entrants, begun, found.locale)


def _between(place_id: int, first: int | None, second: int | None) -> sa.Select[Any]:
    own = sa.select(e.contest_id).where(e.user_id == first, e.guild_id == place_id)
    has_second = (c.host_id == second) | (c.guest_id == second)
    return sa.select(c.id).where(c.id.in_(own), c.guest_id.is_not(None), has_second)


def open_between(tx: Transaction, place_id: int, first: int, second: int) -> int | None:
    """The id of the pair's face-off that has not ended."""
    is_open = c.mode == FACE_OFF, c.phase == Phase.PLAYING.value
    return tx.scalars(_between(place_id, first, second).where(*is_open)).first()


def head_to_head(tx: Transaction, contest: Contest) -> dict[int | None, int]:
    """The pair's results here up to this face-off, counted by winner; None counts ties."""
    query = (
        _between(contest.place_id, contest.host_id, contest.guest_id)
        .with_only_columns(c.winner_id, sa.func.count())
        .where(c.phase == Phase.OVER.value, c.ended_at <= contest.ended_at)
        .group_by(c.winner_id)
    )
    return dict(tx.execute(query).all())


def unplayed(tx: Transaction, place_id: int, user_id: int, now: int) -> list[tuple[int, int]]:
    """Each open face-off that waits for the member's game, with the friend, oldest first."""
    own = sa.select(e.contest_id).where(e.user_id == user_id, e.guild_id == place_id)
    has_played = sa.exists().where(s.contest_id == c.id, s.user_id == user_id, s.score.is_not(None))
    friend_id = sa.case((c.host_id == user_id, c.guest_id), else_=c.host_id)
    is_open = c.mode == FACE_OFF, c.phase == Phase.PLAYING.value, c.deadline > now
    query = sa.select(c.id, friend_id).where(c.id.in_(own), *is_open, ~has_played)
    return [(row[0], row[1]) for row in tx.execute(query.order_by(c.id))]
