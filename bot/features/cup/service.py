"""A cup's requests. A last move saves its own board, and the next `advance` sees the pair's end."""

from dataclasses import replace

from bot.core.denials import Denial, Denied
from bot.core.letters import cut
from bot.core.markup import WHOLE_NAME
from bot.core.members import Member
from bot.core.owed import HOUR, Later, NotDone, Proof
from bot.core.parts import note_upcoming_change
from bot.core.store import owed, people, places, posts
from bot.core.visit import Visit, check_company
from bot.db.database import Transaction
from bot.features.admin.model import RankChange
from bot.features.contests.model import Phase
from bot.features.cup import rounds, store
from bot.features.cup.model import (
    CUP,
    CUP_CLOCK,
    FEWEST,
    MOST,
    Cup,
    CupDenial,
    CupSnapshot,
    Downtime,
    Entrant,
)
from bot.features.faceoff import service as faceoffs
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import Board

_WHILE_THE_WINNER_PLAYS = 60  # A finalist whose opponent has left may finish their board.
_TIME_TO_ANNOUNCE = 10  # Seconds.


def open_cup(tx: Transaction, visit: Visit, name: str, signup: int, hours: int) -> CupSnapshot:
    """The server's cup if it has one, or else a new one."""
    check_company(visit)
    places.get(tx, visit.place_id, hold=True)
    live_id = store.live_in(tx, visit.place_id)
    found = advance(tx, live_id, visit.now, None) if live_id else None
    if found and not found.cup.phase.has_ended:
        return found
    where = visit.request_id, visit.place_id, visit.channel_id
    cup = Cup(*where, cut(name, WHOLE_NAME), visit.now + signup * HOUR, visit.now, signup, hours)
    _save(tx, cup, visit.now)
    return _require(tx, cup.id, visit.now)


def set_address(tx: Transaction, cup_id: int, channel_id: int, message_id: int) -> None:
    """A card in a new channel may restart a clock that had stopped."""
    if found := store.get(tx, cup_id):
        cup = replace(found.cup, channel_id=channel_id, message_id=message_id)
        _save(tx, cup, found.cup.checked_at)


def join(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    found = _require(tx, cup_id, visit.now)
    if found.cup.phase is not Phase.LOBBY:
        raise Denied(CupDenial.SIGN_UP_ENDED)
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


def leave(tx: Transaction, visit: Visit, cup_id: int, *, is_sure: bool) -> CupSnapshot:
    """Once the cup has begun, a player leaves only if they are sure, and is otherwise still in."""
    found = _require(tx, cup_id, visit.now)
    if found.cup.phase is not Phase.LOBBY:
        if found.cup.phase.has_ended or visit.user_id not in found.still_in:
            raise Denied(CupDenial.NOT_IN)
        if not is_sure:
            return found
    found = rounds.without(tx, found, visit.user_id)
    return replace(found, cup=_save(tx, found.cup, visit.now))


def start(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    found = _require(tx, cup_id, visit.now)
    if found.cup.phase is not Phase.LOBBY:
        return found
    if len(found.entrants) < FEWEST:
        raise Denied(CupDenial.TOO_FEW)
    found = rounds.begin(tx, found, visit.now)
    return replace(found, cup=_save(tx, found.cup, visit.now))


def cancel(tx: Transaction, visit: Visit, cup_id: int) -> CupSnapshot:
    return _call_off(tx, _require(tx, cup_id, visit.now), visit.now)


def give_up(tx: Transaction, cup_id: int, now: int) -> None:
    """The cup has been out of reach for a week."""
    if found := live(tx, cup_id):
        _call_off(tx, replace(found, cup=replace(found.cup, is_out_of_reach=True)), now)


def _call_off(tx: Transaction, found: CupSnapshot, now: int) -> CupSnapshot:
    if found.cup.phase.has_ended:
        return found
    for face_off_id in rounds.open_face_offs(found):
        faceoffs.call_off(tx, face_off_id, now)
    cup = replace(found.cup, phase=Phase.CALLED_OFF, deadline=now)
    return replace(found, cup=_save(tx, cup, now))


def play(tx: Transaction, visit: Visit, cup_id: int) -> Board:
    """The member's board in this round, which is dealt now if they have yet to start."""
    found, user_id = _require(tx, cup_id, visit.now), visit.user_id
    if found.cup.phase is not Phase.PLAYING or user_id not in found.still_in:
        raise Denied(CupDenial.NOT_IN)
    pair = next(pair for pair in found.current if user_id in pair.players)
    if pair.is_decided or pair.contest_id is None:
        raise Denied(CupDenial.THROUGH)
    return replace(faceoffs.open_board(tx, visit, pair.contest_id), owner=Member.of(visit))


def note_move(tx: Transaction, contest_id: int, place_id: int, now: int) -> None:
    """A pair's face-off has changed, so its cup needs a look."""
    if cup_id := store.of_face_off(tx, contest_id):
        owed.add(tx, CUP, cup_id, place_id, now, urgent=True)


def note_ranking(tx: Transaction, change: RankChange, now: int) -> None:
    """A player who is unranked is out of the cup for good."""
    cup_id = store.live_in(tx, change.place.id)
    found = live(tx, cup_id) if cup_id and not change.is_ranked else None
    if found and change.user_id in found.still_in:
        _save(tx, rounds.without(tx, found, change.user_id).cup, now)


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


def live(tx: Transaction, cup_id: int) -> CupSnapshot | None:
    found = store.get(tx, cup_id)
    return found if found and not found.cup.phase.has_ended else None


def keep_time(tx: Transaction, cup_id: int, now: int, downtime: Downtime) -> Later | NotDone | None:
    """Discord is answering and the cup's channel is there, so its players could play.

    A `NotDone` is returned and not raised, because raising would undo the transaction.
    """
    found = live(tx, cup_id)
    if found is None:
        return None
    if found.awaits_crowning:
        if now < found.cup.deadline and store.is_playing_the_final(tx, found):
            return Later(min(found.cup.deadline, now + _WHILE_THE_WINNER_PLAYS))
        _save(tx, rounds.crown(tx, rounds.without_the_unranked(tx, found)).cup, now)
        return None
    if not _was_announced(tx, found.cup):
        return _wait_for_announcement(tx, found.cup, now)
    cup = found.cup.checked(now, downtime)
    if cup.deadline == found.cup.deadline:
        store.save(tx, cup)
    else:
        _save(tx, cup, now)
        for face_off_id in rounds.open_face_offs(found):
            faceoffs.move_deadline(tx, face_off_id, cup.deadline)
    cup = _require(tx, cup_id, now).cup
    return None if cup.phase.has_ended else Later(cup.due_at)


def _wait_for_announcement(tx: Transaction, cup: Cup, now: int) -> Later | NotDone:
    if now < cup.checked_at + _TIME_TO_ANNOUNCE:
        return Later(cup.checked_at + _TIME_TO_ANNOUNCE)
    posting = owed.get(tx, CUP, cup.id)
    owed.add(tx, CUP, cup.id, cup.place_id, now)
    return NotDone(posting.problem if posting else None, cup.channel_id)


def advance(tx: Transaction, cup_id: int, now: int, proof: Proof | None) -> CupSnapshot | None:
    """Hold a cup, and apply what the time and its players' games have brought about."""
    found = stored = store.get(tx, cup_id)
    if found is None or found.cup.phase.has_ended:
        return found and _with_final(tx, found)
    found = rounds.without_the_unranked(tx, found)
    if found.cup.phase is Phase.LOBBY and found.cup.is_time_up:
        found = rounds.begin(tx, found, now)
    found = rounds.play_on(tx, found, now)
    if found != stored:
        found = replace(found, cup=_save(tx, found.cup, now))
    return (
        found
        if _was_announced(tx, found.cup)
        else replace(found, stopped_for=now - found.cup.checked_at)
    )


def _was_announced(tx: Transaction, cup: Cup) -> bool:
    if cup.phase is not Phase.PLAYING:
        return True
    post = posts.about(tx, cup.id).get(cup.round_topic)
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
    """Store the next revision, and have its messages and its clock looked at."""
    cup = replace(cup, revision=cup.revision + 1)
    store.save(tx, cup)
    owed.add(tx, CUP, cup.id, cup.place_id, now, urgent=True)
    owed.add(tx, CUP_CLOCK, cup.id, cup.place_id, now)
    note_upcoming_change(tx, cup.place_id, now)
    return cup


def _require(tx: Transaction, cup_id: int, now: int) -> CupSnapshot:
    found = advance(tx, cup_id, now, None)
    if found is None:
        raise Denied(Denial.NO_SUCH_GAME)
    return found
