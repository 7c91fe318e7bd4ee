"""Getting two players to a duel. A member plays one duel at a time in a place.

Members are locked before any duel's row, so that two requests cannot wait for each other.
"""

from dataclasses import dataclass, replace

from bot.core.denials import Denial, Denied
from bot.core.store import invitation_pings
from bot.core.visit import Visit, check_company
from bot.db.database import Transaction, lock
from bot.engine.duel import other
from bot.features.duel import runs, service, store
from bot.features.duel.model import DuelDenial, DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import RuleSet, Terms

OFFER_SECONDS = 5 * 60
_STILL_WATCHING = 20  # Seconds for which whoever asked can be expected to be looking.


@dataclass(frozen=True)
class Invitation:
    opponent_id: int | None  # None asks anyone.
    is_dealer: bool = False
    rule_set: RuleSet | None = None  # None takes the place's default, here and below.
    first_to: int | None = None


def issue(tx: Transaction, visit: Visit, wanted: Invitation) -> DuelSnapshot:
    """A new duel, the same invitation renewed, or the duel that the member is already playing."""
    lock(tx, visit.user_id)
    usual = store.default_terms(tx, visit.place_id)
    for duel in store.live(tx, visit.place_id, [visit.user_id]):
        if duel.id == visit.request_id:  # A repeated request gets the same answer.
            return _pinging(tx, visit, service.load(tx, duel.id))
        if duel.status is DuelStatus.PLAYING:
            if wanted.opponent_id not in (None, *duel.seats.values()):
                raise Denied(DuelDenial.YOU_ARE_BUSY)
            return service.load(tx, duel.id)
    if wanted.opponent_id == visit.user_id:
        raise Denied(DuelDenial.INVITED_SELF)
    if not wanted.is_dealer:
        check_company(visit)
    duel = DuelGame(
        id=visit.request_id,
        place_id=visit.place_id,
        channel_id=visit.channel_id,
        player1=visit.user_id,
        player2=wanted.opponent_id,
        rule_set=wanted.rule_set or usual.rule_set,
        deadline=visit.now + OFFER_SECONDS,
        locale=visit.locale,
        dealer_seat=2 if wanted.is_dealer else None,
        first_to=wanted.first_to or usual.first_to,
    )
    earlier = store.recent_invitations(tx, duel, visit.now)
    for twin in earlier:
        is_same = (twin.rule_set, twin.first_to) == (duel.rule_set, duel.first_to)
        if twin.status is DuelStatus.INVITED and is_same:
            return _renew(tx, twin.id, visit.now)
    if ended := store.get(tx, duel.id):
        return ended
    if wanted.is_dealer:
        return service.begin(tx, service.add(tx, duel, visit.now), visit.now)
    service.add(tx, runs.with_holder(tx, duel, visit.now), visit.now)
    snapshot = service.load(tx, duel.id)
    return snapshot if earlier else _pinging(tx, visit, snapshot)


def _pinging(tx: Transaction, visit: Visit, snapshot: DuelSnapshot) -> DuelSnapshot:
    duel = snapshot.duel
    if duel.status is not DuelStatus.INVITED or duel.player2 is None:
        return snapshot
    may_ping = invitation_pings.may_ping(tx, visit, duel.player2, duel.deadline)
    return replace(snapshot, ping=duel.player2 if may_ping else None)


def challenge_winner(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """Invite a duel's winner on its terms. If anyone already has, return that invitation."""
    last = store.peek(tx, duel_id)
    winner = last.stays_on if last else None
    if last is None or winner is None:
        raise Denied(Denial.NO_SUCH_GAME)
    if visit.user_id in last.members:
        raise Denied(DuelDenial.NOT_A_BYSTANDER)
    lock(tx, visit.user_id, winner)
    live = store.live(tx, last.place_id, [visit.user_id, winner])
    _check_free(live, visit)
    for duel in live:
        is_next = (duel.player2, duel.channel_id) == (winner, last.channel_id)
        if is_next and duel.id != visit.request_id and visit.now < duel.deadline:
            check_company(visit)
            return service.load(tx, duel.id)
    return issue(tx, visit, Invitation(winner, False, last.rule_set, last.first_to))


def change_terms(tx: Transaction, visit: Visit, duel_id: int, terms: Terms) -> DuelSnapshot:
    snapshot = service.load(tx, duel_id)
    duel = snapshot.duel
    if duel.status is not DuelStatus.INVITED:
        return snapshot
    if visit.user_id != duel.player1:
        raise Denied(DuelDenial.NOT_YOUR_TERMS)
    if terms == Terms(duel.rule_set, duel.first_to):
        return snapshot
    changes = duel.changes_of_terms + 1
    duel = replace(duel, rule_set=terms.rule_set, first_to=terms.first_to, changes_of_terms=changes)
    return replace(snapshot, duel=service.save(tx, duel, visit.now))


def _renew(tx: Transaction, duel_id: int, now: int) -> DuelSnapshot:
    snapshot = service.load(tx, duel_id)
    if snapshot.duel.status is not DuelStatus.INVITED:
        return snapshot
    renewed = replace(snapshot.duel, deadline=now + OFFER_SECONDS)
    return replace(snapshot, duel=service.save(tx, renewed, now))


def accept(tx: Transaction, visit: Visit, duel_id: int, changes_seen: int = 0) -> DuelSnapshot:
    """It starts nothing if the terms have changed since the pressed button was drawn."""
    _lock_players(tx, visit, duel_id)
    snapshot = _addressed_to(tx, visit, duel_id)
    duel = snapshot.duel
    if duel.status is not DuelStatus.INVITED:
        return snapshot
    if visit.user_id == duel.player1:
        raise Denied(DuelDenial.OWN_INVITATION)
    if duel.deadline <= visit.now:
        lapsed = service.save(tx, replace(duel, status=DuelStatus.LAPSED), visit.now)
        return replace(snapshot, duel=lapsed)
    if changes_seen != duel.changes_of_terms:
        return replace(snapshot, was_outdated=True)
    duel = replace(duel, player2=visit.user_id)
    _clear_the_way(tx, visit, duel)
    seat_to_call = 1 if _has_waited(duel, visit.now) else None
    return service.begin(tx, replace(duel, seat_to_call=seat_to_call), visit.now)


def turn_down(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """The inviter withdraws, or the invited member declines."""
    snapshot = _addressed_to(tx, visit, duel_id)
    duel = snapshot.duel
    if duel.status is not DuelStatus.INVITED:
        return snapshot
    if visit.user_id not in duel.members:
        raise Denied(DuelDenial.NOT_YOUR_INVITATION)
    status = DuelStatus.WITHDRAWN if visit.user_id == duel.player1 else DuelStatus.DECLINED
    if status is DuelStatus.DECLINED:
        invitation_pings.note_decline(tx, visit, duel.player1)
    return replace(snapshot, duel=service.save(tx, replace(duel, status=status), visit.now))


def rematch(
    tx: Transaction, visit: Visit, duel_id: int, other_rules: RuleSet | None = None
) -> DuelSnapshot:
    """Offer a rematch, or begin it with the seats swapped if the other player has offered.

    Only the dealer takes one on `other_rules`.
    """
    _lock_players(tx, visit, duel_id)
    snapshot = service.load_dealt(tx, visit, duel_id)
    duel = snapshot.duel
    if duel.id != duel_id or duel.status is DuelStatus.PLAYING:
        return snapshot
    is_offered = duel.rematch_by not in (None, visit.user_id) and visit.now < duel.deadline
    if not (is_offered or duel.dealer_seat):
        _check_free(store.live(tx, duel.place_id, duel.members), visit)
        deadline = visit.now + OFFER_SECONDS
        offer = replace(duel, rematch_by=visit.user_id, declined_by=None, deadline=deadline)
        return service.changed(tx, snapshot, service.save(tx, offer, visit.now))
    _clear_the_way(tx, visit, duel)
    service.save(tx, replace(duel, rematch_id=visit.request_id), visit.now)
    swapped = DuelGame(
        id=visit.request_id,
        place_id=duel.place_id,
        channel_id=duel.channel_id,
        message_id=duel.message_id,
        player1=duel.seats[2],
        player2=duel.seats[1],
        rule_set=other_rules if other_rules and duel.dealer_seat else duel.rule_set,
        deadline=visit.now,
        locale=duel.locale,
        series_id=duel.series_id or duel.id,
        dealer_seat=other(duel.dealer_seat) if duel.dealer_seat else None,
        first_to=duel.first_to,
    )
    if is_offered and _has_waited(duel, visit.now):
        swapped = replace(swapped, seat_to_call=other(swapped.members[visit.user_id]))
    return service.begin(tx, service.add(tx, swapped, visit.now), visit.now)


def refuse_rematch(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    """Whoever offered a rematch withdraws it, or the other player declines."""
    snapshot = service.load_dealt(tx, visit, duel_id)
    duel = snapshot.duel
    if duel.id == duel_id and duel.rematch_by:
        seat = None if duel.rematch_by == visit.user_id else duel.members[visit.user_id]
        if seat:
            invitation_pings.note_decline(tx, visit, duel.rematch_by)
        duel = service.save(tx, replace(duel, rematch_by=None, declined_by=seat), visit.now)
    return service.changed(tx, snapshot, duel)


def _has_waited(offer: DuelGame, now: int) -> bool:
    offered_at = offer.deadline - OFFER_SECONDS
    return now - offered_at > _STILL_WATCHING


def _lock_players(tx: Transaction, visit: Visit, duel_id: int) -> None:
    duel = store.peek(tx, duel_id)
    if duel is None:
        raise Denied(Denial.NO_SUCH_GAME)
    lock(tx, *{visit.user_id, *duel.members})


def _addressed_to(tx: Transaction, visit: Visit, duel_id: int) -> DuelSnapshot:
    snapshot = service.load(tx, duel_id)
    duel = snapshot.duel
    if duel.player2 and visit.user_id not in duel.members:
        if duel.status is DuelStatus.INVITED:
            raise Denied(DuelDenial.NOT_YOUR_INVITATION)
        if duel.status.was_dealt:
            raise Denied(DuelDenial.NOT_YOUR_DUEL)
    return snapshot


def _clear_the_way(tx: Transaction, visit: Visit, duel: DuelGame) -> None:
    """Check that both are free, and close any other invitation between them."""
    live = store.live(tx, duel.place_id, duel.members)
    _check_free(live, visit)
    for twin in live:
        if twin.id != duel.id and twin.members.keys() == duel.members.keys() and twin.player2:
            held = service.load(tx, twin.id).duel
            if held.status is DuelStatus.INVITED:
                service.save(tx, replace(held, status=DuelStatus.CLOSED), visit.now)
                service.owe(tx, held, visit.now)


def _check_free(live: list[DuelGame], visit: Visit) -> None:
    running = [duel for duel in live if duel.status is DuelStatus.PLAYING]
    if any(visit.user_id in duel.members for duel in running):
        raise Denied(DuelDenial.YOU_ARE_BUSY)
    if running:
        raise Denied(DuelDenial.THEY_ARE_BUSY)
