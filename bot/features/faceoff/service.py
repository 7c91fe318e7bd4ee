"""A face-off's requests. A last move saves its own board, and the next `advance` sees the end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.denials import Denial, Denied
from bot.core.games import fresh_id
from bot.core.members import Member, Tally
from bot.core.owed import Proof
from bot.core.store import invitation_pings, people, records
from bot.core.visit import Visit, check_company
from bot.db.database import Transaction, admit, lock
from bot.features.contests import service as shared
from bot.features.contests import store as contests
from bot.features.contests.model import Contest, Phase
from bot.features.faceoff import store
from bot.features.faceoff.model import (
    FACE_OFF,
    OPEN_SECONDS,
    FaceOffDenial,
    FaceOffSnapshot,
    decided,
)
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import Board, Status
from bot.features.solitaire.modes import Mode, mode_named

_TIME_TO_POST = 3


def offer(
    tx: Transaction, visit: Visit, friend_id: int, as_text: bool | None = None
) -> FaceOffSnapshot:
    """The pair's open face-off here, or else a new one."""
    if friend_id == visit.user_id:
        raise Denied(FaceOffDenial.FACED_SELF)
    check_company(visit)
    admit(tx, friend_id)
    lock(tx, visit.user_id, friend_id)
    if as_text is not None:
        people.choose_text(tx, visit.user_id, as_text)
    open_id = store.open_between(tx, visit.place_id, visit.user_id, friend_id)
    if open_id and open_id != visit.request_id:
        found = advance(tx, open_id, visit.now, None)
        if found and not found.contest.phase.has_ended:
            is_new = _was_never_posted(found.contest, visit)
            return _to_post(tx, visit, found, friend_id) if is_new else found
    if contests.peek(tx, visit.request_id) is None:  # The request may be a repeat.
        players, where = (visit.user_id, friend_id), (visit.place_id, visit.channel_id)
        fresh = between(
            mode_named(tx, FACE_OFF), players, visit.request_id, *where, visit.now + OPEN_SECONDS
        )
        shared.add(tx, replace(fresh, locale=visit.locale), visit.now)
    return _to_post(tx, visit, _require(tx, visit.request_id, visit.now), friend_id)


def _to_post(
    tx: Transaction, visit: Visit, found: FaceOffSnapshot, friend_id: int
) -> FaceOffSnapshot:
    asked = replace(visit, request_id=found.contest.id)  # One face-off counts as one ping.
    may_ping = invitation_pings.may_ping(tx, asked, friend_id, found.contest.deadline)
    return replace(found, is_new=True, pings_friend=may_ping)


def _was_never_posted(contest: Contest, visit: Visit) -> bool:
    """Whether its host is asking again, so that the friend is still owed their ping."""
    is_overdue = visit.now > contest.deadline - OPEN_SECONDS + _TIME_TO_POST
    return contest.message_id is None and contest.host_id == visit.user_id and is_overdue


def between(
    mode: Mode,
    players: Sequence[int],
    face_off_id: int,
    place_id: int,
    channel_id: int,
    deadline: int,
) -> Contest:
    """A new face-off on fresh cards, not yet stored."""
    return Contest(
        id=face_off_id,
        mode=mode,
        place_id=place_id,
        channel_id=channel_id,
        host_id=players[0],
        guest_id=players[1],
        locale="en",
        deadline=deadline,
        phase=Phase.PLAYING,
        round=1,
        deck=solitaire.fresh_deck(),
    )


def rematch(tx: Transaction, visit: Visit, face_off_id: int) -> FaceOffSnapshot:
    """`offer`, to the other player of an earlier face-off."""
    last = contests.peek(tx, face_off_id)
    if last is None or last.host_id is None or last.guest_id is None:
        raise Denied(Denial.NO_SUCH_GAME)
    if visit.user_id not in (last.host_id, last.guest_id):
        raise Denied(FaceOffDenial.NOT_YOUR_FACE_OFF)
    return offer(tx, visit, last.guest_id if visit.user_id == last.host_id else last.host_id)


def play(tx: Transaction, visit: Visit, face_off_id: int) -> FaceOffSnapshot:
    """The face-off with the member's board, which is dealt now if it is still theirs to start."""
    face_off, user_id = _require(tx, face_off_id, visit.now), visit.user_id
    board = solitaires.boards_in(tx, face_off_id, 1, [user_id]).get(user_id)
    if board is None and _has_yet_to_start(face_off, user_id):
        game = face_off.contest.board_for(user_id, fresh_id(visit.now))
        solitaires.add(tx, replace(game, is_unseen=True))
        if user_id == face_off.contest.guest_id and (host_id := face_off.contest.host_id):
            invitation_pings.note_game(tx, game.place_id, host_id, user_id)
        board = solitaires.boards_in(tx, face_off_id, 1, [user_id])[user_id]
    elif board and board.game.is_unseen and face_off.contest.phase.has_ended:
        board = None
    return replace(_seen_by(tx, face_off, user_id), board=board)


def decline(tx: Transaction, visit: Visit, face_off_id: int) -> FaceOffSnapshot:
    """End it with no result, unless the member has seen its cards."""
    face_off, user_id = _require(tx, face_off_id, visit.now), visit.user_id
    if not _has_yet_to_start(face_off, user_id):
        return _seen_by(tx, face_off, user_id)
    if user_id == face_off.contest.guest_id and (host_id := face_off.contest.host_id):
        invitation_pings.note_decline(tx, visit, host_id)
    entrants = {**face_off.entrants, user_id: replace(face_off.entrants[user_id], is_away=True)}
    contests.save_entrants(tx, face_off.contest, face_off.entrants, entrants)
    contest = shared.save(tx, replace(face_off.contest, phase=Phase.LAPSED), visit.now)
    return replace(face_off, contest=contest, entrants=entrants)


def _has_yet_to_start(face_off: FaceOffSnapshot, user_id: int) -> bool:
    is_open = not face_off.contest.phase.has_ended
    return is_open and user_id in face_off.entrants and user_id not in face_off.current


def _seen_by(tx: Transaction, face_off: FaceOffSnapshot, user_id: int) -> FaceOffSnapshot:
    """A player who presses the card of a face-off that has ended needs no ping to tell them."""
    game = face_off.current.get(user_id)
    if game is None or not (game.awaits_result and face_off.contest.phase.has_ended):
        return face_off
    told = solitaires.save(tx, replace(game, awaits_result=False))
    return replace(face_off, games=[told if old is game else old for old in face_off.games])


def call_off(tx: Transaction, face_off_id: int, now: int, winner_id: int | None = None) -> None:
    """End it before its time. In a knockout, whoever is left wins by a walkover."""
    face_off = store.get(tx, face_off_id)
    if face_off and not face_off.contest.phase.has_ended:
        deadline = max(face_off.contest.deadline, now + 1)  # It did not end for want of time.
        ended = face_off.with_(phase=Phase.LAPSED, winner_id=winner_id, ended_at=now)
        shared.save(tx, replace(ended.contest, deadline=deadline), now)


def leave_all(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten, so their open face-offs end with no result."""
    for contest in contests.live_of_member(tx, user_id, FACE_OFF):
        call_off(tx, contest.id, now)


def note_finish(tx: Transaction, visit: Visit, board: Board) -> Board:
    """The first to finish is owed a ping with the result, and the second sees it at once."""
    game = board.game
    assert game.contest_id
    shared.note_board(tx, game, visit.now)  # This holds the contest, so one last move is the later.
    rival = solitaires.boards_in(tx, game.contest_id, game.round, [game.user_id])[
        game.user_id
    ].rival
    if rival and rival.score is None and game.status is Status.FINISHED:
        game = solitaires.save(tx, replace(game, awaits_result=True))
    elif rival and rival.score is not None and game.view.score > rival.score:
        game = solitaires.note_win(tx, game)
    return replace(board, game=game, rival=rival)


def waiting(tx: Transaction, visit: Visit) -> tuple[int, Member] | None:
    """The oldest face-off that waits for this member's game, with the friend."""
    for face_off_id, friend_id in store.unplayed(tx, visit.place_id, visit.user_id, visit.now):
        return face_off_id, people.named(tx, visit.place_id, [friend_id])[friend_id]
    return None


def move_deadline(tx: Transaction, face_off_id: int, deadline: int) -> None:
    face_off = store.get(tx, face_off_id)
    if face_off and not face_off.contest.phase.has_ended:
        contests.save(tx, replace(face_off.contest, deadline=deadline))


def discard(tx: Transaction, face_off_id: int) -> None:
    """Undo a face-off whose card could not be posted, unless someone has found it."""
    face_off = store.get(tx, face_off_id)
    if face_off and face_off.contest.message_id is None and not face_off.games:
        contests.delete(tx, face_off_id)


def _require(tx: Transaction, face_off_id: int, now: int) -> FaceOffSnapshot:
    face_off = advance(tx, face_off_id, now, None)
    if face_off is None:
        raise Denied(Denial.NO_SUCH_GAME)
    return face_off


def advance(
    tx: Transaction, face_off_id: int, now: int, proof: Proof | None
) -> FaceOffSnapshot | None:
    return settle(tx, face_off_id, now)


def settle(
    tx: Transaction, face_off_id: int, now: int, *, is_time_up: bool = False
) -> FaceOffSnapshot | None:
    """Hold a face-off, and end it if it is due. This is the only way to a result.

    A cup may yet give time back, so a knockout's time is up only when its cup says so.
    """
    stored = store.get(tx, face_off_id)
    if stored is None:
        return None
    is_late = now >= stored.contest.deadline and not stored.contest.mode.is_knockout
    face_off = decided(stored, now, is_time_up=is_time_up or is_late)
    if face_off is not stored:
        for game in set(face_off.games) - set(stored.games):
            solitaires.save(tx, game)
        face_off = replace(face_off, contest=shared.save(tx, face_off.contest, now))
        _count_result(tx, face_off)
        if any(game.status is Status.TIMED_OUT for game in face_off.games):
            shared.owe_par(tx, face_off.contest, now)
    if face_off.contest.phase is not Phase.OVER or not face_off.has_both_players:
        return face_off
    return replace(face_off, wins=store.head_to_head(tx, face_off.contest))


def _count_result(tx: Transaction, face_off: FaceOffSnapshot) -> None:
    contest = face_off.contest
    if contest.phase is not Phase.OVER:
        return
    for user_id in sorted(face_off.entrants):
        records.add_result(
            tx, contest.place_id, user_id, "faceoff_", Tally.of(user_id, contest.winner_id)
        )
    if contest.winner_id:
        solitaires.note_win(tx, face_off.current[contest.winner_id])


def open_board(tx: Transaction, visit: Visit, face_off_id: int) -> Board:
    """`play`, with the board alone."""
    board = play(tx, visit, face_off_id).board
    if board is None:
        raise Denied(FaceOffDenial.FACE_OFF_CLOSED)
    return board
