"""Playing a duel, and keeping it to time."""

from dataclasses import replace

from bot.coach import dealer
from bot.engine import Action, Duel
from bot.engine.duel import Draw, random_draws
from bot.model.denials import Denied, Why
from bot.model.duels import DuelGame, DuelSnapshot, DuelStatus
from bot.model.rankings import Tally
from bot.model.shared import Kind
from bot.model.timers import SWEEP_SECONDS, Proof, Timer
from bot.storage import duels, records, timers
from bot.storage.database import Transaction
from bot.visit import Visit

TURN_SECONDS = 3 * 60
REMINDER_SECONDS = 60
move = duels.move


def find(tx: Transaction, duel_id: int) -> DuelSnapshot | None:
    """The duel, or the rematch that has taken over its messages."""
    snapshot = duels.get(tx, duel_id)
    while snapshot and snapshot.duel.rematch_id:
        snapshot = duels.get(tx, duels.last_rematch(tx, snapshot.duel.rematch_id))
    return snapshot


def load(tx: Transaction, duel_id: int) -> DuelSnapshot:
    snapshot = find(tx, duel_id)
    if snapshot is None:
        raise Denied(Why.NO_SUCH_GAME)
    return snapshot


def add(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    duels.add(tx, duel)
    _set_timer(tx, duel, now)
    return duel


def save(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    """Store the next revision."""
    duel = replace(duel, revision=duel.revision + 1)
    duels.save(tx, duel)
    _set_timer(tx, duel, now)
    return duel


def delete(tx: Transaction, duel_id: int) -> None:
    duels.delete(tx, duel_id)
    timers.remove(tx, duel_id)


def _set_timer(tx: Transaction, duel: DuelGame, now: int) -> None:
    """Only a turn has a running clock. An offer lapses whatever happens meanwhile."""
    timer = Timer(duel.id, Kind.DUEL, duel.place_id, duel.revision, None)
    if duel.rematch_id:
        timers.remove(tx, duel.id)
    elif duel.status is DuelStatus.PLAYING:
        timers.reset(tx, replace(timer, due_at=_next_alarm(duel), ticked_at=now))
    else:
        timers.reset(tx, replace(timer, due_at=duel.deadline if duel.is_waiting else None))


def _next_alarm(duel: DuelGame) -> int:
    return duel.deadline if duel.is_reminded else duel.deadline - REMINDER_SECONDS


def load_dealt(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """A duel in which this member has a hand."""
    snapshot = load(tx, duel_id)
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
    return with_record(tx, snapshot, duel)


def _keep_turn_to_time(
    tx: Transaction, snapshot: DuelSnapshot, proof: Proof, now: int
) -> DuelSnapshot:
    duel, seat = snapshot.duel, snapshot.duel.state.turn
    assert seat
    if proof.is_hopeless:
        duel = save(tx, replace(duel, status=DuelStatus.CALLED_OFF), now)
    elif proof.lost:
        duel = save(tx, replace(duel, deadline=now + TURN_SECONDS), now)
    elif proof.until < _next_alarm(duel):
        return snapshot
    elif not duel.is_reminded:
        deadline = max(duel.deadline, now + REMINDER_SECONDS - 2 * SWEEP_SECONDS)
        duel = save(tx, replace(duel, is_reminded=True, deadline=deadline), now)
        return replace(snapshot, duel=duel, ping=duel.seats[seat], is_reminder=True)
    elif duel.state.view().actions_of(seat):
        duel = forfeit(tx, duel, seat, now)
    else:
        duel = save(tx, replace(duel, status=DuelStatus.CALLED_OFF), now)
    return with_record(tx, snapshot, duel)


def discard(tx: Transaction, duel_id: int, is_channel_gone: bool) -> None:
    """Undo a duel or an invitation that could not be posted, unless someone has found it."""
    snapshot = duels.get(tx, duel_id)
    if snapshot and snapshot.duel.message_id is None and not snapshot.duel.actions:
        delete(tx, duel_id)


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
        is_reminded=False,
    )
    if state.outcome:
        winner = duel.seats[state.outcome.winner] if state.outcome.winner else None
        duel = replace(duel, status=DuelStatus.OVER, winner=winner)
        _record(tx, duel)
    return save(tx, duel, now)


def _record(tx: Transaction, duel: DuelGame) -> None:
    for member in sorted(duel.members):  # One order for everyone, so that locks cannot cross.
        if duel.winner is None:
            result = Tally(draws=1)
        elif duel.winner == member:
            result = Tally(wins=1)
        else:
            result = Tally(losses=1)
        records.add_duel(tx, duel.place_id, member, result, dealer=bool(duel.dealer_seat))
