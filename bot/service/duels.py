"""Playing a duel, and keeping it to time."""

from dataclasses import replace

from bot.coach import dealer
from bot.engine import Action, Duel
from bot.engine.duel import Draw, random_draws
from bot.model.clocks import lost_seconds
from bot.model.denials import Denied, Why
from bot.model.duels import DuelGame, DuelSnapshot, DuelStatus
from bot.model.rankings import Tally
from bot.storage import clocks, duels, records
from bot.storage.database import Transaction
from bot.visit import Visit

TURN_SECONDS = 3 * 60


def load(tx: Transaction, duel_id: int) -> DuelSnapshot:
    """The duel, or the rematch that has taken over its messages."""
    snapshot = duels.get(tx, duel_id)
    if snapshot is None:
        raise Denied(Why.NO_SUCH_GAME)
    if snapshot.duel.rematch_id:
        return load(tx, snapshot.duel.rematch_id)
    return snapshot


def load_pressed(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """`load`, which also learns the table's address if posting it never got that far."""
    snapshot = load(tx, duel_id)
    if snapshot.duel.message_id is None and visit.public_message_id:
        duel = duels.move_table(tx, snapshot.duel, visit.channel_id, visit.public_message_id)
        return replace(snapshot, duel=duel)
    return snapshot


def load_dealt(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """A duel in which this member has a hand."""
    snapshot = load_pressed(tx, visit, duel_id)
    if not snapshot.duel.status.was_dealt:
        raise Denied(Why.NO_SUCH_GAME)
    if visit.user_id not in snapshot.duel.members:
        raise Denied(Why.NOT_YOUR_DUEL)
    return snapshot


def with_record(
    tx: Transaction, snapshot: DuelSnapshot, duel: DuelGame | None = None
) -> DuelSnapshot:
    """The snapshot with `duel` in it, and with the head-to-head if that is over."""
    duel = duel or snapshot.duel
    if duel.status is not DuelStatus.OVER:
        return replace(snapshot, duel=duel)
    was_on = snapshot.duel.status is DuelStatus.PLAYING
    return replace(snapshot, duel=duel, wins=duels.head_to_head(tx, duel), has_just_ended=was_on)


def look(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    return with_record(tx, load_dealt(tx, visit, duel_id))


def begin(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    draws: list[int] = []
    return _save_state(tx, duel, Duel.deal(duel.rule_set.rules, _noting(draws)), draws, now)


def play(tx: Transaction, visit: Visit, duel_id: int, version: int, action: Action) -> DuelSnapshot:
    snapshot = load_dealt(tx, visit, duel_id)
    duel = snapshot.duel
    seat = duel.members[visit.user_id]
    if (duel.id, duel.status, duel.version) != (duel_id, DuelStatus.PLAYING, version):
        was_theirs = duel.id == duel_id and version % 2 + 1 == seat
        is_repeat = was_theirs and duel.actions[version : version + 1] == (action,)
        return replace(with_record(tx, snapshot), was_outdated=not is_repeat)
    if duel.state.turn != seat:
        raise Denied(Why.NOT_YOUR_TURN)
    draws: list[int] = []
    state = duel.state.play(seat, action, _noting(draws))
    return with_record(tx, snapshot, _save_state(tx, duel, state, draws, visit.now))


def resign(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    snapshot = load_dealt(tx, visit, duel_id)
    duel = snapshot.duel
    if (duel.id, duel.status) != (duel_id, DuelStatus.PLAYING):
        return replace(with_record(tx, snapshot), was_outdated=duel.id != duel_id)
    duel = forfeit(tx, replace(duel, resigned=True), duel.members[visit.user_id], visit.now)
    return with_record(tx, snapshot, duel)


def forfeit(tx: Transaction, duel: DuelGame, seat: int, now: int) -> DuelGame:
    return _save_state(tx, duel, duel.state.forfeit(seat), [], now)


def advance(tx: Transaction, duel_id: int, now: int) -> DuelSnapshot | None:
    """The duel as it stands, after whatever the time has brought about."""
    snapshot = duels.get(tx, duel_id)
    if snapshot is None or snapshot.duel.rematch_id:
        clocks.remove(tx, duel_id)
        return None
    duel, clock = snapshot.duel, clocks.get(tx, duel_id)
    if duel.status is DuelStatus.PLAYING and clock and lost_seconds(clock.ticked_at, now):
        duel = duels.save(tx, replace(duel, deadline=now + TURN_SECONDS), now)
    elif duel.is_waiting and duel.deadline <= now:
        duel = _run_out(tx, duel, now)
    elif clock and clock.is_overdue(now):  # Release 1.0 moved, and knows nothing of clocks.
        duels.set_clock(tx, duel, now)
    return with_record(tx, snapshot, duel)


def _run_out(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    if duel.status is DuelStatus.INVITED:
        return duels.save(tx, replace(duel, status=DuelStatus.LAPSED), now)
    if duel.status is not DuelStatus.PLAYING:
        return duels.save(tx, replace(duel, rematch_by=None), now)
    seat = duel.state.turn
    assert seat
    if not duel.state.view().actions_of(seat):
        return duels.save(tx, replace(duel, status=DuelStatus.CALLED_OFF), now)
    return forfeit(tx, duel, seat, now)


def move_table(
    tx: Transaction, duel_id: int, channel_id: int, message_id: int
) -> tuple[DuelGame, DuelSnapshot]:
    """Make a message the public table, unless a newer one is. Returns the duel before and after."""
    snapshot = load(tx, duel_id)
    moved = snapshot.duel
    if message_id > (moved.message_id or 0):
        moved = duels.move_table(tx, moved, channel_id, message_id)
    return snapshot.duel, with_record(tx, snapshot, moved)


def discard_unseen(tx: Transaction, duel_id: int) -> None:
    """Undo a duel or an invitation whose table could not be posted."""
    snapshot = duels.get(tx, duel_id)
    if snapshot and snapshot.duel.message_id is None and not snapshot.duel.actions:
        duels.delete(tx, duel_id)


def _noting(draws: list[int]) -> Draw:
    def draw() -> int:
        draws.append(random_draws()())
        return draws[-1]

    return draw


def _save_state(
    tx: Transaction, duel: DuelGame, state: Duel, draws: list[int], now: int
) -> DuelGame:
    """Save `state`, with the dealer's reply if it is due and the result if there is one."""
    if state.turn and state.turn == duel.dealer_seat:
        state = state.play(state.turn, dealer.best_action(state.view(state.turn)), _noting(draws))
    duel = replace(
        duel,
        status=DuelStatus.PLAYING,
        draws=(*duel.draws, *draws),
        actions=state.actions,
        forfeited_by=state.forfeited_by,
        deadline=now + TURN_SECONDS,
    )
    if state.outcome:
        winner = duel.seats[state.outcome.winner] if state.outcome.winner else None
        duel = replace(duel, status=DuelStatus.OVER, winner=winner)
        _record(tx, duel)
    return duels.save(tx, duel, now)


def _record(tx: Transaction, duel: DuelGame) -> None:
    for member in sorted(duel.members):  # One order for everyone, so that locks cannot cross.
        if duel.winner is None:
            result = Tally(draws=1)
        elif duel.winner == member:
            result = Tally(wins=1)
        else:
            result = Tally(losses=1)
        records.add_duel(tx, duel.place_id, member, result, dealer=bool(duel.dealer_seat))
