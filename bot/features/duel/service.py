"""Playing a duel, and keeping it to time."""

from dataclasses import replace

from bot.coach import dealer
from bot.core.denials import Denial, Denied
from bot.core.members import Tally
from bot.core.owed import Proof
from bot.core.store import invitation_pings, owed, records
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.engine.duel import Draw, random_draws
from bot.features.duel import runs, store
from bot.features.duel.matches import Match, Move
from bot.features.duel.model import (
    DUEL,
    NOBODY,
    REMINDER_SECONDS,
    TURN_SECONDS,
    DuelDenial,
    DuelGame,
    DuelSnapshot,
    DuelStatus,
)

_SHOWN_WITHIN = 5  # Seconds. The request that changes a duel shows it, so the check can wait.
_SLACK = 10  # Seconds by which a reminder may be late before the turn is made longer.
set_address = store.set_address


def find(tx: Transaction, duel_id: int) -> DuelSnapshot | None:
    """The duel, or the rematch that has taken over its messages."""
    snapshot = store.get(tx, duel_id)
    while snapshot and snapshot.duel.rematch_id:
        snapshot = store.get(tx, store.last_rematch(tx, snapshot.duel.rematch_id))
    return snapshot


def load(tx: Transaction, duel_id: int) -> DuelSnapshot:
    snapshot = find(tx, duel_id)
    if snapshot is None:
        raise Denied(Denial.NO_SUCH_GAME)
    return snapshot


def add(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    store.add(tx, duel)
    owe(tx, duel, now + _SHOWN_WITHIN)
    return duel


def save(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    """Store the next revision."""
    duel = replace(duel, revision=duel.revision + 1)
    store.save(tx, duel)
    owe(tx, duel, now + _SHOWN_WITHIN)
    return duel


def owe(tx: Transaction, duel: DuelGame, due_at: int) -> None:
    owed.add(tx, DUEL, duel.id, duel.place_id, due_at, urgent=True)


def load_dealt(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """A duel in which this member has a hand."""
    snapshot = load(tx, duel_id)
    if not snapshot.duel.status.was_dealt:
        raise Denied(Denial.NO_SUCH_GAME)
    if visit.user_id not in snapshot.duel.members:
        raise Denied(DuelDenial.NOT_YOUR_DUEL)
    return snapshot


def changed(tx: Transaction, snapshot: DuelSnapshot, duel: DuelGame) -> DuelSnapshot:
    """The snapshot with its duel as just saved, and with the head-to-head if that has ended it."""
    if duel.status is DuelStatus.OVER and snapshot.duel.status is not DuelStatus.OVER:
        return replace(snapshot, duel=duel, wins=store.head_to_head(tx, duel), has_just_ended=True)
    return replace(snapshot, duel=duel)


def begin(tx: Transaction, duel: DuelGame, now: int) -> DuelSnapshot:
    """Deal the first hand. Every duel begins here, and one with the dealer may end here too."""
    if not duel.dealer_seat:
        invitation_pings.note_game(tx, duel.place_id, *duel.members)
    draws: list[int] = []
    match = Match.deal(duel.rule_set.rules, duel.first_to, _noting(draws))
    _carry_on(tx, duel, match, draws, now)
    begun = load(tx, duel.id)
    return replace(begun, has_just_ended=begun.duel.status is DuelStatus.OVER)


def play(tx: Transaction, visit: Visit, duel_id: int, version: int, made: Move) -> DuelSnapshot:
    snapshot = load_dealt(tx, visit, duel_id)
    duel = snapshot.duel
    seat, match = duel.members[visit.user_id], duel.match
    if (duel.id, duel.status, duel.version) != (duel_id, DuelStatus.PLAYING, version):
        then = list(zip(match.movers, match.moves, strict=True))[version : version + 1]
        is_repeat = duel.id == duel_id and then == [(seat, made)]
        return replace(snapshot, was_outdated=not is_repeat)
    if duel.turn != seat:
        raise Denied(DuelDenial.NOT_YOUR_TURN)
    if made is Move.HIT_TO_12 and not match.hand.can_hit_to_12(seat):
        return replace(snapshot, was_outdated=True)
    draws: list[int] = []
    match = match.play(made, _noting(draws))
    return changed(tx, snapshot, _carry_on(tx, duel, match, draws, visit.now))


def ask_to_resign(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    snapshot = load_dealt(tx, visit, duel_id)
    if snapshot.duel.id != duel_id:
        return replace(snapshot, was_outdated=True)
    return replace(snapshot, resigning=snapshot.duel.members[visit.user_id])


def resign(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    snapshot = load_dealt(tx, visit, duel_id)
    duel = snapshot.duel
    if (duel.id, duel.status) != (duel_id, DuelStatus.PLAYING):
        return replace(snapshot, was_outdated=duel.id != duel_id)
    seat = duel.members[visit.user_id]
    if not duel.may_resign:
        return replace(snapshot, resigning=seat)
    duel = replace(duel, resigned=True)
    if duel.is_at_stake:
        return changed(tx, snapshot, forfeit(tx, duel, seat, visit.now))
    return replace(snapshot, duel=_call_off(tx, replace(duel, forfeited_by=seat), visit.now))


def forfeit(tx: Transaction, duel: DuelGame, seat: int, now: int) -> DuelGame:
    """The seat loses the whole duel, whatever hands it has won."""
    return _carry_on(tx, replace(duel, forfeited_by=seat), duel.match.forfeit(seat), [], now)


def leave_all(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten. Their opponents win the duels in which there is a card."""
    for found in store.unfinished_anywhere(tx, user_id):
        duel = load(tx, found.id).duel
        if duel.status is DuelStatus.PLAYING and duel.is_at_stake:
            duel = forfeit(tx, duel, duel.members[user_id], now)
        abandoned = replace(
            duel,
            status=DuelStatus.ABANDONED,
            player1=NOBODY if duel.player1 == user_id else duel.player1,
            player2=NOBODY if duel.player2 == user_id else duel.player2,
            winner=None if duel.winner == user_id else duel.winner,
            rematch_by=None,
            draws=(),
            actions=(),
        )
        owe(tx, save(tx, abandoned, now), now)


def _call_off(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    return save(tx, replace(duel, status=DuelStatus.CALLED_OFF), now)


def advance(tx: Transaction, duel_id: int, now: int, proof: Proof | None) -> DuelSnapshot | None:
    """The duel as it stands, after whatever the time has brought about."""
    snapshot = find(tx, duel_id)
    if snapshot is None:
        return None
    duel = snapshot.duel
    if duel.status is DuelStatus.PLAYING:
        if proof and (duel.id, duel.revision) == (duel_id, proof.revision):
            return _keep_turn_to_time(tx, snapshot, proof, now)
    elif duel.status is DuelStatus.INVITED and duel.deadline <= now:
        duel = save(tx, replace(duel, status=DuelStatus.LAPSED), now)
    elif duel.is_waiting and duel.deadline <= now:
        duel = save(tx, replace(duel, rematch_by=None), now)
    return changed(tx, snapshot, duel)


def _keep_turn_to_time(
    tx: Transaction, snapshot: DuelSnapshot, proof: Proof, now: int
) -> DuelSnapshot:
    duel, seat = snapshot.duel, snapshot.duel.turn
    assert seat
    if proof.is_hopeless:
        duel = _call_off(tx, duel, now)
    elif proof.lost:
        duel = save(tx, replace(duel, deadline=now + TURN_SECONDS, is_reminded=False), now)
    elif proof.until < (duel.due_at or 0):
        return snapshot
    elif not duel.is_reminded:
        deadline = max(duel.deadline, now + REMINDER_SECONDS - _SLACK)
        duel = save(tx, replace(duel, is_reminded=True, deadline=deadline), now)
    elif duel.loses_by_idling(seat):
        duel = forfeit(tx, duel, seat, now)
    else:
        duel = _call_off(tx, duel, now)
    return changed(tx, snapshot, duel)


def discard(tx: Transaction, duel_id: int) -> None:
    """Undo a duel or an invitation that could not be posted, unless someone has found it."""
    snapshot = store.get(tx, duel_id)
    if snapshot and snapshot.duel.message_id is None and not snapshot.duel.actions:
        store.delete(tx, duel_id)


def _noting(draws: list[int]) -> Draw:
    def draw() -> int:
        draws.append(random_draws()())
        return draws[-1]

    return draw


def _carry_on(
    tx: Transaction, duel: DuelGame, match: Match, draws: list[int], now: int
) -> DuelGame:
    """Make the moves that need no press, and save. Every result is recorded here."""
    while unasked := _unasked_move(match, duel.dealer_seat):
        match = match.play(unasked, _noting(draws))
    duel = replace(
        duel,
        status=DuelStatus.PLAYING,
        draws=(*duel.draws, *draws),
        actions=match.moves,
        deadline=now + TURN_SECONDS,
        is_reminded=False,
    )
    if match.is_over:
        winner = duel.seats[match.hand.winner] if match.hand.winner else None
        duel = replace(duel, status=DuelStatus.OVER, winner=winner, ended_at=now)
        _record(tx, duel)
        duel = runs.after(tx, duel, now)
        if winner and winner in duel.members:
            duel = replace(
                duel,
                is_first_win=records.total(tx, duel.place_id, winner, "wins", "dealer_wins") == 1,
            )
    return save(tx, duel, now)


def _unasked_move(match: Match, dealer_seat: int | None) -> Move | None:
    hand, seat = match.hand, match.hand.turn
    if seat is None:
        return None
    if seat == dealer_seat:
        return Move(dealer.best_action(hand.view(seat)))
    return Move.HIT_TO_12 if hand.is_hitting_to_12(seat) else None


def _record(tx: Transaction, duel: DuelGame) -> None:
    for member in sorted(duel.members):  # One order for everyone, so that locks cannot cross.
        prefix = "dealer_" if duel.dealer_seat else ""
        records.add_result(tx, duel.place_id, member, prefix, Tally.of(member, duel.winner))
