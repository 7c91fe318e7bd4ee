"""A cup's requests. A last move saves its own board, and the next `advance` sees the pair's end."""

from dataclasses import replace

from bot.core.denials import Denial, Denied
from bot.core.games import Kind, fresh_id
from bot.core.letters import cut
from bot.core.markup import WHOLE_NAME
from bot.core.members import Member
from bot.core.owed import HOUR, Later, Proof
from bot.core.store import owed, people, places, posts
from bot.core.visit import Visit, check_company
from bot.db.database import Transaction
from bot.features.contests import store as contests
from bot.features.contests.model import Phase
from bot.features.cup import rounds, store
from bot.features.cup.model import FEWEST, MOST, Cup, CupDenial, CupSnapshot, Entrant, round_topic
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import Board

set_address = store.set_address


def open_cup(tx: Transaction, visit: Visit, name: str, signup: int, hours: int) -> CupSnapshot:
    """The server's cup if it has one, or else a new one."""
    if not visit.has_bot:
        raise Denied(CupDenial.NEEDS_THE_BOT)
    check_company(visit)
    places.get(tx, visit.place_id, hold=True)
    live_id = store.live_in(tx, visit.place_id)
    found = advance(tx, live_id, visit.now, None) if live_id else None
    if found and not found.cup.phase.has_ended:
        return replace(found, cup=_save(tx, found.cup, visit.now))  # Its clock may have stopped.
    where = visit.request_id, visit.place_id, visit.channel_id
    cup = Cup(*where, cut(name, WHOLE_NAME), visit.now + signup * HOUR, visit.now, signup, hours)
    _save(tx, cup, visit.now)
    return _require(tx, cup.id, visit.now)


def join(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    found = _signing_up(tx, cup_id, visit.now)
    if visit.user_id in found.entrants:
        return found
    if visit.user_id in people.unranked_ids(tx, visit.place_id):
        raise Denied(CupDenial.UNRANKED)
    if len(found.entrants) >= MOST:
        raise Denied(CupDenial.FULL)
    entrant = Entrant(Member.of(visit), visit.request_id)
    store.save_entrant(tx, found.cup, entrant)
    entrants = {**found.entrants, visit.user_id: entrant}
    return replace(found, cup=_save(tx, found.cup, visit.now), entrants=entrants)


def leave(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    found = _signing_up(tx, cup_id, visit.now)
    store.remove_entrant(tx, found.cup, visit.user_id)
    entrants = {user: entrant for user, entrant in found.entrants.items() if user != visit.user_id}
    return replace(found, cup=_save(tx, found.cup, visit.now), entrants=entrants)


def start(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    found = _require(tx, cup_id, visit.now)
    if found.cup.phase is not Phase.LOBBY:
        return found
    if len(rounds.may_play(tx, found)) < FEWEST:
        raise Denied(CupDenial.TOO_FEW)
    found = rounds.begin(tx, found, visit.now)
    return replace(found, cup=_save(tx, found.cup, visit.now))


def cancel(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    found = _require(tx, cup_id, visit.now)
    if found.cup.phase.has_ended:
        return found
    rounds.change_face_offs(tx, found, Phase.LAPSED)
    return replace(found, cup=_save(tx, replace(found.cup, phase=Phase.CALLED_OFF), visit.now))


def play(tx: Transaction, visit: Visit, cup_id: int) -> Board:
    """The member's board in this round, which is dealt now if they have yet to start."""
    found, user_id = _require(tx, cup_id, visit.now), visit.user_id
    pair = next((pair for pair in found.current if user_id in pair.players), None)
    if pair is None or found.cup.phase.has_ended:
        raise Denied(CupDenial.NOT_IN)
    if pair.is_decided or pair.contest_id is None:
        raise Denied(CupDenial.THROUGH if pair.winner_id == user_id else CupDenial.NOT_IN)
    if not solitaires.boards_in(tx, pair.contest_id, 1, [user_id]):
        contest = contests.peek(tx, pair.contest_id)
        assert contest
        game = contest.board_for(user_id, fresh_id(visit.now))
        solitaires.add(tx, replace(game, is_unseen=True))
    board = solitaires.boards_in(tx, pair.contest_id, 1, [user_id])[user_id]
    return replace(board, owner=Member.of(visit))


def note_move(tx: Transaction, contest_id: int, place_id: int, now: int) -> None:
    """One of a pair has finished, so their cup needs a look."""
    if cup_id := store.of_face_off(tx, contest_id):
        owed.add(tx, Kind.CUP, cup_id, place_id, now, urgent=True)


def note_leaving(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten, which empties their place in each bracket."""
    for cup_id in store.of_member(tx, user_id):
        if found := store.get(tx, cup_id):
            _save(tx, found.cup, now)


def discard(tx: Transaction, cup_id: int) -> None:
    """Undo a cup whose card could not be posted, unless someone has found it."""
    found = store.get(tx, cup_id)
    if found and found.cup.message_id is None and not found.entrants:
        store.delete(tx, cup_id)


def live(tx: Transaction, cup_id: int) -> Cup | None:
    found = store.get(tx, cup_id)
    return found.cup if found and not found.cup.phase.has_ended else None


def keep_time(tx: Transaction, cup_id: int, now: int) -> Later | None:
    """Discord is answering and the cup's channel is there, so its players could play."""
    stored = store.get(tx, cup_id)
    if stored is None or stored.cup.phase.has_ended:
        return None
    cup = stored.cup.checked(now, was_announced=_was_announced(tx, stored.cup))
    if cup.deadline != stored.cup.deadline:
        rounds.change_face_offs(tx, replace(stored, cup=_save(tx, cup, now)))
    else:
        store.save(tx, cup)
    cup = _require(tx, cup_id, now).cup
    return None if cup.phase.has_ended else Later(cup.due_at)


def advance(tx: Transaction, cup_id: int, now: int, proof: Proof | None) -> CupSnapshot | None:
    """Hold a cup, and apply what the time and its players' games have brought about."""
    found = stored = store.get(tx, cup_id)
    if found is None:
        return None
    if found.cup.phase is Phase.LOBBY and found.cup.is_time_up:
        found = rounds.begin(tx, found, now)
    found = rounds.play_on(tx, found, now)
    if found != stored:
        found = replace(found, cup=_save(tx, found.cup, now))
    return _with_final(tx, found)


def _was_announced(tx: Transaction, cup: Cup) -> bool:
    if cup.phase is Phase.LOBBY:
        return True
    post = posts.about(tx, cup.id).get(round_topic(cup))
    return post is not None and post.message_id is not None


def _with_final(tx: Transaction, found: CupSnapshot) -> CupSnapshot:
    champion = found.champion
    contest_id = found.current[0].contest_id if champion else None
    if champion is None or contest_id is None:
        return found
    games = [game for game in solitaires.of_contest(tx, contest_id) if game.score is not None]
    games.sort(key=lambda game: game.user_id != champion.id)
    boards = [(found.entrants[game.user_id].member, game.view) for game in games]
    return replace(found, final=boards if len(boards) == 2 else ())


def _save(tx: Transaction, cup: Cup, now: int) -> Cup:
    """Store the next revision."""
    cup = replace(cup, revision=cup.revision + 1)
    store.save(tx, cup)
    owed.add(tx, Kind.CUP, cup.id, cup.place_id, now, urgent=True)
    owed.add(tx, Kind.CUP_CLOCK, cup.id, cup.place_id, now if cup.phase.has_ended else cup.due_at)
    return cup


def _signing_up(tx: Transaction, cup_id: int, now: int) -> CupSnapshot:
    found = _require(tx, cup_id, now)
    if found.cup.phase is not Phase.LOBBY:
        raise Denied(CupDenial.SIGN_UP_ENDED)
    return found


def _require(tx: Transaction, cup_id: int, now: int) -> CupSnapshot:
    found = advance(tx, cup_id, now, None)
    if found is None:
        raise Denied(Denial.NO_SUCH_GAME)
    return found
