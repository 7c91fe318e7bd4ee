"""What parties and challenges share: entering, dealing the same cards, and the public message."""

from dataclasses import replace

from bot.model.contests import Contest, ContestSnapshot, Entrant
from bot.model.denials import Denied, Why
from bot.model.ids import fresh_id
from bot.model.people import Member
from bot.model.solitaires import Mode, SolitaireGame
from bot.storage import contests, deals, people, places, solitaires
from bot.storage.database import Transaction
from bot.visit import BOT_DM, Visit


def check_company(visit: Visit) -> None:
    """Deny a shared game where nobody else could see it."""
    if visit.place_id == BOT_DM:
        raise Denied(Why.NEEDS_COMPANY)
    if visit.is_muted:
        raise Denied(Why.MUTED)


def begin(tx: Transaction, visit: Visit, contest: Contest) -> ContestSnapshot:
    """Store a new contest with its host in it."""
    locale = places.get(tx, visit.place_id).locale or visit.locale
    return enter(tx, visit, ContestSnapshot(contests.save(tx, contest, visit.now), {}, [], locale))


def load(tx: Transaction, visit: Visit, contest_id: int, mode: Mode) -> ContestSnapshot:
    snapshot = contests.get(tx, contest_id)
    if snapshot is None or snapshot.contest.mode is not mode:
        raise Denied(Why.NO_SUCH_GAME)
    if snapshot.contest.message_id is None and visit.public_message_id:
        return _with_message(tx, snapshot, visit.channel_id, visit.public_message_id)
    return snapshot


def save(tx: Transaction, snapshot: ContestSnapshot, contest: Contest, now: int) -> ContestSnapshot:
    return replace(snapshot, contest=contests.save(tx, contest, now))


def enter(tx: Transaction, visit: Visit, snapshot: ContestSnapshot) -> ContestSnapshot:
    contests.enter(tx, snapshot.contest, visit)
    entrant = Entrant(Member.of(visit), people.player(tx, visit.user_id))
    return replace(snapshot, entrants={**snapshot.entrants, visit.user_id: entrant})


def deal(
    tx: Transaction, snapshot: ContestSnapshot, user_ids: list[int], now: int
) -> ContestSnapshot:
    """Give each of these entrants a board of the latest round's cards."""
    contest = snapshot.contest
    games = [
        SolitaireGame(
            id=fresh_id(now),
            place_id=contest.place_id,
            user_id=user_id,
            deck=contest.deck,
            mode=contest.mode,
            contest_id=contest.id,
            round=contest.round,
        )
        for user_id in user_ids
    ]
    solitaires.add(tx, *games)
    # In the order in which they are loaded, so that tied rows do not swap at the next edit.
    return replace(snapshot, games=sorted([*snapshot.games, *games], key=lambda game: game.id))


def deal_to_latecomer(tx: Transaction, visit: Visit, snapshot: ContestSnapshot) -> ContestSnapshot:
    if deals.was_tried(tx, snapshot.contest.place_id, snapshot.contest.deck, visit.user_id):
        raise Denied(Why.TRY_SPENT)
    return deal(tx, snapshot, [visit.user_id], visit.now)


def move_message(
    tx: Transaction, contest_id: int, channel_id: int, message_id: int
) -> tuple[Contest, ContestSnapshot]:
    """Make a message the public one, unless a newer one is. Returns before and after."""
    snapshot = contests.get(tx, contest_id)
    if snapshot is None:
        raise Denied(Why.NO_SUCH_GAME)
    if message_id < (snapshot.contest.message_id or 0):
        return snapshot.contest, snapshot
    return snapshot.contest, _with_message(tx, snapshot, channel_id, message_id)


def _with_message(
    tx: Transaction, snapshot: ContestSnapshot, channel_id: int, message_id: int
) -> ContestSnapshot:
    moved = contests.move_message(tx, snapshot.contest, channel_id, message_id)
    return replace(snapshot, contest=moved)


def discard_unseen(tx: Transaction, contest_id: int) -> None:
    """Undo a contest whose message could not be posted."""
    snapshot = contests.get(tx, contest_id)
    if snapshot and snapshot.contest.message_id is None and len(snapshot.entrants) == 1:
        contests.delete(tx, contest_id)
        for game in snapshot.games:
            solitaires.save(tx, replace(game, contest_id=None))
