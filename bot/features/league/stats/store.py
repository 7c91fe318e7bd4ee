"""The figures drawn from a member's own games."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from bot.core.members import Tally
from bot.core.store import people
from bot.db.database import Transaction
from bot.db.tables.records import records
from bot.db.tables.solitaires import LIVE_CONTEST, contests, solitaires
from bot.features.league.stats.model import Counts
from bot.features.solitaire.model import Status
from bot.features.solitaire.modes import Mode
from bot.features.solitaire.store import of_member

c = solitaires.c
_PLAYED_OUT = c.status.in_((Status.FINISHED.value, Status.LATE.value))
_ON_UNSEEN_CARDS = c.mode.is_distinct_from(Mode.CHALLENGE.value)
# Anyone can read a member's figures, and could work out the score of an open face-off from them.
_IS_NO_SECRET = c.mode.is_distinct_from(Mode.FACE_OFF.value) | c.contest_id.not_in(
    sa.select(contests.c.id).where(LIVE_CONTEST)
)
_SETS_RECORDS = _ON_UNSEEN_CARDS & _IS_NO_SECRET


def counts(tx: Transaction, place_id: int, user_id: int) -> Counts:
    is_ranked = people.is_ranked(place_id, records.c.user_id).label("is_ranked")
    query = sa.select(records, is_ranked).filter_by(guild_id=place_id, user_id=user_id)
    row = tx.execute(query).first()
    if row is None:
        return Counts()
    return Counts(
        duels=Tally(row.wins, row.losses, row.draws),
        against_dealer=Tally(row.dealer_wins, row.dealer_losses, row.dealer_draws),
        face_offs=Tally(row.faceoff_wins, row.faceoff_losses, row.faceoff_draws),
        nights_won=row.night_wins if row.is_ranked else 0,
    )


def days_finished(tx: Transaction, place_id: int, user_id: int) -> set[date]:
    """The days whose deal the member finished in time."""
    # Asked in one step, SQLite reads the index of everyone's daily games instead of the member's.
    dailies = sa.select(c.id).where(of_member(place_id, user_id), c.day.is_not(None))
    query = sa.select(c.day).where(c.id.in_(dailies), c.status == Status.FINISHED.value)
    return set(tx.scalars(query))


@dataclass(frozen=True)
class ScoreGroup:
    """A member's completed games that have one score."""

    hinted: bool
    score: int
    games: int
    with_par: int
    over_par: int


def score_groups(tx: Transaction, place_id: int, user_id: int) -> list[ScoreGroup]:
    over_par = sa.func.coalesce(sa.func.sum(c.score - c.par), 0)
    query = (
        sa.select(c.hinted, c.score, sa.func.count(), sa.func.count(c.par), over_par)
        .where(of_member(place_id, user_id), _PLAYED_OUT, _SETS_RECORDS)
        .group_by(c.hinted, c.score)
    )
    return [ScoreGroup(*row) for row in tx.execute(query)]


def recent_choices(
    tx: Transaction, place_id: int, user_id: int, limit: int
) -> list[tuple[float, str | None]]:
    """The points given away in each unaided game, and its worst kind of mistake, oldest first."""
    query = sa.select(c.given_away, c.mistake).where(
        of_member(place_id, user_id), c.given_away.is_not(None), ~c.hinted, _SETS_RECORDS
    )
    rows = tx.execute(query.order_by(c.id.desc()).limit(limit)).all()
    return [(row.given_away, row.mistake) for row in reversed(rows)]
