"""Playing a duel. A stale request changes nothing and returns the duel as it stands."""

from bot.coach import dealer
from bot.engine import Action, Duel
from bot.engine.duel import Draw, random_draws
from bot.service.denials import Denied, Why
from bot.storage import duels, records
from bot.storage.database import Transaction
from bot.storage.duels import DuelGame

TURN_SECONDS = 3 * 60


def load(tx: Transaction, duel_id: int) -> DuelGame:
    """The duel, or the rematch that has taken over its message."""
    duel = duels.get(tx, duel_id)
    if duel is None:
        raise Denied(Why.NO_SUCH_GAME)
    return load(tx, duel.rematch_id) if duel.rematch_id else duel


def load_dealt(tx: Transaction, duel_id: int, user_id: int) -> DuelGame:
    """A duel in which this member has a hand."""
    duel = load(tx, duel_id)
    if duel.status not in ("playing", "over"):
        raise Denied(Why.NO_SUCH_GAME)
    if user_id not in duel.members:
        raise Denied(Why.NOT_YOUR_DUEL)
    return duel


def begin(tx: Transaction, duel: DuelGame, now: int) -> DuelGame:
    draws: list[int] = []
    return _advance(tx, duel, Duel.deal(duel.rule_set, _noting(draws)), draws, now)


def play(
    tx: Transaction, duel_id: int, user_id: int, version: int, action: Action, now: int
) -> DuelGame:
    duel = load_dealt(tx, duel_id, user_id)
    if (duel.id, duel.status, duel.version) != (duel_id, "playing", version):
        return duel
    if duel.state.turn != duel.members[user_id]:
        raise Denied(Why.NOT_YOUR_TURN)
    draws: list[int] = []
    state = duel.state.play(duel.members[user_id], action, _noting(draws))
    return _advance(tx, duel, state, draws, now)


def forfeit(tx: Transaction, duel: DuelGame, seat: int, now: int) -> DuelGame:
    return _advance(tx, duel, duel.state.forfeit(seat), [], now)


def overdue(tx: Transaction, now: int) -> list[DuelGame]:
    return duels.overdue(tx, now)


def expire(tx: Transaction, duel_id: int, now: int, listening_since: int) -> DuelGame | None:
    """Lapse a challenge or forfeit an idle turn. Only the caller that changes it gets the duel.

    A turn in which the bot could not hear the player starts afresh from `listening_since`.
    """
    duel = duels.get(tx, duel_id)
    if duel is None or duel.deadline > now:
        return None
    if duel.status == "open":
        return duels.update(tx, duel, status="lapsed")
    if duel.status != "playing" or not duel.state.turn:
        return None
    if now < listening_since + TURN_SECONDS:
        return duels.update(tx, duel, deadline=listening_since + TURN_SECONDS)
    return forfeit(tx, duel, duel.state.turn, now)


def shown_at(tx: Transaction, duel: DuelGame, channel_id: int, message_id: int) -> DuelGame:
    """Note which message is the public table."""
    return duels.update(tx, duel, channel_id=channel_id, message_id=message_id)


def head_to_head(tx: Transaction, duel: DuelGame) -> dict[int | None, int]:
    return duels.head_to_head(tx, duel)


def _noting(draws: list[int]) -> Draw:
    def draw() -> int:
        draws.append(random_draws()())
        return draws[-1]

    return draw


def _advance(tx: Transaction, duel: DuelGame, state: Duel, draws: list[int], now: int) -> DuelGame:
    """Save `state`, with the dealer's reply if it is due and the result if there is one."""
    if state.turn and state.turn == duel.dealer_seat:
        state = state.play(state.turn, dealer.best_action(state.view(state.turn)), _noting(draws))
    outcome = state.outcome
    winner = duel.seats[outcome.winner] if outcome and outcome.winner else None
    if outcome:
        for member in sorted(duel.members):  # One order for everyone, so locks cannot cross.
            result = {member: "wins", None: "draws"}.get(winner, "losses")
            column = f"dealer_{result}" if duel.dealer_seat else result
            records.add(tx, duel.guild_id, member, **{column: 1})
    return duels.update(
        tx,
        duel,
        status="over" if outcome else "playing",
        draws=" ".join([*duel.draws.split(), *map(str, draws)]),
        actions=" ".join(state.actions),
        forfeited_by=state.forfeited_by,
        winner=winner,
        deadline=now + TURN_SECONDS,
    )
