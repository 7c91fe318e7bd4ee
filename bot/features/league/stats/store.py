"""The figures drawn from a member's own games."""

from datetime import date

import sqlalchemy as sa

from bot.core.members import Tally
from bot.core.store import people
from bot.db.database import Transaction
from bot.db.tables.columns import Id
from bot.db.tables.places import players
from bot.db.tables.records import COUNTS, records
from bot.db.tables.solitaires import LIVE_CONTEST, contests, runs, solitaires
from bot.features.league.stats.model import Counts, Played
from bot.features.solitaire.model import Status
from bot.features.solitaire.modes import FACE_OFFS
from bot.features.solitaire.store import PLAYED_OUT, SETS_RECORDS, of_member

c = solitaires.c
# Anyone can read a member's figures, and could work out the score of an open face-off from them.
_IS_NO_SECRET = sa.func.coalesce(c.mode, "").not_in(FACE_OFFS) | c.contest_id.not_in(
    sa.select(contests.c.id).where(LIVE_CONTEST)
)


def counts(tx: Transaction, place_id: int, user_id: int, asker_id: int = 0) -> Counts:
    """In one round trip, with the asker's choice of text."""
    best_run = sa.select(runs.c.best).filter_by(guild_id=place_id, user_id=user_id)
    as_text = sa.select(players.c.as_text).filter_by(user_id=asker_id)
    query = sa.select(
        *(sa.func.coalesce(sa.func.max(records.c[name]), 0).label(name) for name in COUNTS),
        people.is_ranked(place_id, sa.literal(user_id, Id)).label("is_ranked"),
        best_run.scalar_subquery().label("best_run"),
        as_text.scalar_subquery().label("as_text"),
    ).where(records.c.guild_id == place_id, records.c.user_id == user_id)
    row = tx.execute(query).one()
    return Counts(
        best_run=row.best_run or 0,
        as_text=bool(row.as_text),
        duels=Tally(row.wins, row.losses, row.draws),
        against_dealer=Tally(row.dealer_wins, row.dealer_losses, row.dealer_draws),
        face_offs=Tally(row.faceoff_wins, row.faceoff_losses, row.faceoff_draws),
        cups_won=row.cup_wins if row.is_ranked else 0,
        nights_won=row.night_wins if row.is_ranked else 0,
    )


def days_finished(tx: Transaction, place_id: int, user_id: int) -> set[date]:
    """The days whose deal the member finished in time."""
    # Asked in one step, SQLite reads the index of everyone's daily games instead of the member's.
    dailies = sa.select(c.id).where(of_member(place_id, user_id), c.day.is_not(None))
    query = sa.select(c.day).where(c.id.in_(dailies), c.status == Status.FINISHED.value)
    return set(tx.scalars(query))


def played(tx: Transaction, place_id: int, user_id: int) -> list[Played]:
    """The member's finished games that set records, in the order in which they ended."""
    columns = c.id, c.ended_at, c.day, c.status, c.hinted, c.score, c.par, c.given_away, c.mistake
    query = sa.select(*columns, c.deck, c.moves).where(
        of_member(place_id, user_id), PLAYED_OUT, SETS_RECORDS, _IS_NO_SECRET
    )
    return [Played._make(row) for row in tx.execute(query.order_by(c.ended_at, c.id))]
