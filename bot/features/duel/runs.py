"""Holding the table: beating different members one after another in a channel.

A run is stored apart from its duels, because a duel is deleted when either player is forgotten.
"""

from dataclasses import replace

import sqlalchemy as sa

from bot.core.owed import HOUR
from bot.core.store import records
from bot.db.database import Transaction, write
from bot.db.tables.duels import table_wins
from bot.engine.duel import other
from bot.features.duel.model import DuelGame

HOLDS_FROM = 2  # Opponents.
c = table_wins.c


def with_holder(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    """The duel with the longer run of its players, if either holds the table."""
    beaten = _beaten(tx, duel, now)
    seat = max(beaten, key=lambda seat: len(beaten[seat]))
    return _held(duel, seat, len(beaten[seat]))


def after(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    """Count a duel that has just ended. Return it with the run that goes on, and any it ended."""
    if duel.dealer_seat:
        return duel
    write(tx, table_wins.delete().where(_of_players(duel), c.played_at < now - HOUR))
    write(tx, table_wins.update().where(_of_players(duel)).values(played_at=now))
    winner = duel.winner
    if winner is None:
        return with_holder(tx, duel, now)
    beaten, seat = _beaten(tx, duel, now), duel.members[winner]
    loser = duel.seats[other(seat)]
    write(tx, table_wins.delete().where(_of_players(duel), c.user_id == loser))
    if loser not in beaten[seat]:
        beaten[seat].append(loser)
        row = (duel.id, duel.place_id, duel.channel_id, winner, loser, now)
        write(tx, table_wins.insert().values(row))
    run, ended = len(beaten[seat]), len(beaten[other(seat)])
    if run >= HOLDS_FROM:
        best = records.total(tx, duel.place_id, winner, "best_table_run")
        records.add(tx, duel.place_id, winner, best_table_run=max(run - best, 0))
    return replace(_held(duel, seat, run), ended_run=ended if ended >= HOLDS_FROM else 0)


def drop_ended(tx: Transaction, now: int) -> None:
    write(tx, table_wins.delete().where(c.played_at < now - HOUR))


def _held(duel: DuelGame, seat: int, run: int) -> DuelGame:
    if run < HOLDS_FROM:
        return replace(duel, run=0, run_seat=None)
    return replace(duel, run=run, run_seat=seat)


def _beaten(tx: Transaction, duel: DuelGame, now: int) -> dict[int, list[int | None]]:
    """Whom each seat's player has beaten in their run. A member who was forgotten is None."""
    query = sa.select(c.user_id, c.beaten_id).where(_of_players(duel), c.played_at >= now - HOUR)
    rows = tx.execute(query).all()
    return {
        seat: [row.beaten_id for row in rows if row.user_id == user_id]
        for user_id, seat in duel.members.items()
    }


def _of_players(duel: DuelGame) -> sa.ColumnElement[bool]:
    return c.user_id.in_(duel.members) & (c.channel_id == duel.channel_id)
