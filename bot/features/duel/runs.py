"""Holding the table: beating different members one after another in a channel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.owed import HOUR
from bot.core.store import records
from bot.db.database import Transaction
from bot.engine.duel import other
from bot.features.duel import store
from bot.features.duel.model import DuelGame, Past

HOLDS_FROM = 2  # Opponents.


def beaten_by(user_id: int, latest_first: Sequence[Past], now: int) -> set[int]:
    """Whom the member has beaten since their last loss, or their last hour without a duel."""
    beaten = set()
    for past in latest_first:
        if user_id not in (past.player1, past.player2):
            continue
        if now - past.ended_at > HOUR or past.winner not in (None, user_id):
            break
        if past.winner:
            beaten.add(past.player2 if past.player1 == user_id else past.player1)
        now = past.ended_at
    return beaten


def before(tx: Transaction, invitation: DuelGame, now: int) -> DuelGame:
    """The invitation with the longer run of its players, if either holds the table."""
    past = store.latest_in_channel(tx, invitation)
    runs = {seat: len(beaten_by(user, past, now)) for user, seat in invitation.members.items()}
    seat = max(runs, key=runs.__getitem__)
    return (
        replace(invitation, run=runs[seat], run_seat=seat)
        if runs[seat] >= HOLDS_FROM
        else invitation
    )


def after(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    """A duel that has just ended, with its winner's run and any that it has put an end to."""
    duel = replace(duel, run=0, run_seat=None)
    winner = duel.winner
    if duel.dealer_seat or winner is None:
        return duel
    past, seat = store.latest_in_channel(tx, duel), duel.members[winner]
    loser = duel.seats[other(seat)]
    run = len(beaten_by(winner, past, now) | {loser})
    if (ended := len(beaten_by(loser, past, now))) >= HOLDS_FROM:
        duel = replace(duel, ended_run=ended)
    if run < HOLDS_FROM:
        return duel
    best = records.total(tx, duel.place_id, winner, "best_table_run")
    records.add(tx, duel.place_id, winner, best_table_run=max(run - best, 0))
    return replace(duel, run=run, run_seat=seat)
