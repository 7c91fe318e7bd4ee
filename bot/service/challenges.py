"""A finished free game's cards, offered to friends for one try each."""

from dataclasses import replace

from bot.model.contests import Contest, ContestSnapshot, Phase
from bot.model.denials import Denied, Why
from bot.model.ids import fresh_id
from bot.model.solitaires import Board, Mode, SolitaireGame, Status
from bot.model.timers import Proof
from bot.service import contests as shared
from bot.service.ownership import own_board
from bot.storage import contests, deals, solitaires
from bot.storage.database import Transaction
from bot.visit import Visit

OPEN_SECONDS = 7 * 24 * 3600
_TIME_TO_POST = 15


def issue(tx: Transaction, visit: Visit, game_id: int) -> tuple[Board, ContestSnapshot | None]:
    """The member's game, and the challenge to post unless an earlier request has made one."""
    board = own_board(tx, visit, game_id)
    game = board.game
    if game.mode is not Mode.FREE or game.status is not Status.FINISHED or game.hinted:
        raise Denied(Why.CANNOT_CHALLENGE)
    if game.contest_id:
        made = contests.get(tx, game.contest_id)
        return board, made if made and _should_post(visit, made.contest) else None
    shared.check_company(visit)
    contest = Contest(
        id=visit.request_id,
        mode=Mode.CHALLENGE,
        place_id=game.place_id,
        channel_id=visit.channel_id,
        host_id=visit.user_id,
        locale=visit.locale,
        deadline=visit.now + OPEN_SECONDS,
        phase=Phase.PLAYING,
        round=1,
        deck=game.deck,
    )
    game = solitaires.save(tx, replace(game, contest_id=contest.id))
    return replace(board, game=game), replace(shared.begin(tx, visit, contest), games=[game])


def _should_post(visit: Visit, made: Contest) -> bool:
    """Yes if another process had this same request first, or an earlier post never arrived."""
    if made.id == visit.request_id:
        return True
    return made.message_id is None and visit.now > made.deadline - OPEN_SECONDS + _TIME_TO_POST


def take(tx: Transaction, visit: Visit, challenge_id: int) -> ContestSnapshot:
    """The challenge, with the member's one game on its cards begun unless it is too late."""
    challenge = advance(tx, challenge_id, visit.now, None)
    if challenge is None or challenge.contest.mode is not Mode.CHALLENGE:
        raise Denied(Why.NO_SUCH_GAME)
    contest = challenge.contest
    if contest.phase.has_ended or visit.user_id in challenge.current:
        return challenge
    if deals.was_tried(tx, contest.place_id, contest.deck, visit.user_id):
        raise Denied(Why.TRY_SPENT)
    game = contest.board_for(visit.user_id, fresh_id(visit.now))
    solitaires.add(tx, game)
    return replace(shared.enter(tx, visit, challenge), games=[*challenge.games, game])


def note_result(tx: Transaction, visit: Visit, game: SolitaireGame) -> None:
    """A new score makes a new revision of the card."""
    if game.contest_id and (challenge := contests.get(tx, game.contest_id)):
        shared.save(tx, challenge.contest, visit.now)


def advance(
    tx: Transaction, challenge_id: int, now: int, proof: Proof | None
) -> ContestSnapshot | None:
    challenge = contests.get(tx, challenge_id)
    return challenge and _keep_time(tx, challenge, now)


def _keep_time(tx: Transaction, challenge: ContestSnapshot, now: int) -> ContestSnapshot:
    contest = challenge.contest
    if contest.phase.has_ended or (now < contest.deadline and contest.host_id):
        return challenge
    # Unfinished games end at their next press. Ending them here could deadlock with a last move.
    closed = replace(contest, phase=Phase.OVER, deadline=min(contest.deadline, now))
    return replace(challenge, contest=shared.save(tx, closed, now))
