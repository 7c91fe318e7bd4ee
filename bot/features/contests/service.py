"""What every contest does alike: it begins, is saved, moves, or is discarded."""

from dataclasses import replace

from bot.core.members import Member, Player
from bot.core.store import owed, people, places
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.contests import store
from bot.features.contests.model import Contest, ContestSnapshot, Entrant
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import PAR_OWED, SolitaireGame

set_address = store.set_address


def add(tx: Transaction, contest: Contest, now: int) -> Contest:
    """Store a new contest, with its host in it and then any guest."""
    entrants = {
        user_id: Entrant(Member(user_id), Player(), joined_by=contest.id + order)
        for order, user_id in enumerate((contest.host_id, contest.guest_id))
        if user_id
    }
    store.save_entrants(tx, contest, {}, entrants)
    return save(tx, contest, now)


def begin(tx: Transaction, visit: Visit, contest: Contest) -> ContestSnapshot:
    """`add` a party, with what its lobby shows."""
    host = Entrant(Member.of(visit), people.player(tx, visit.user_id), joined_by=visit.request_id)
    locale = places.get(tx, visit.place_id).locale or visit.locale
    return ContestSnapshot(add(tx, contest, visit.now), {visit.user_id: host}, [], locale)


def save(tx: Transaction, contest: Contest, now: int, *, urgent: bool = True) -> Contest:
    """Store the next revision."""
    contest = replace(contest, revision=contest.revision + 1)
    store.save(tx, contest)
    owed.add(tx, contest.mode.name, contest.id, contest.place_id, now, urgent=urgent)
    return contest


def owe_par(tx: Transaction, contest: Contest, now: int) -> None:
    """A deal has ended, perhaps with boards that were completed for their players."""
    owed.add(tx, PAR_OWED, contest.id, contest.place_id, now, urgent=True)


def note_board(tx: Transaction, game: SolitaireGame, now: int) -> None:
    """One of its boards has changed in a way that its public message shows."""
    assert game.contest_id
    store.note_change(tx, game.mode.name, game.contest_id, game.place_id, now)


def discard(tx: Transaction, contest_id: int) -> None:
    """Undo a contest that could not be posted, unless someone has found it."""
    snapshot = store.get(tx, contest_id)
    if snapshot is None or snapshot.contest.message_id or len(snapshot.entrants) > 1:
        return
    store.delete(tx, contest_id)
    for game in snapshot.games:
        solitaires.save(tx, replace(game, contest_id=None))
