"""A finished free game's cards, offered to friends for one try each.

Any number may take one, so nothing here reads more than the card shows, and the challenge's row is
held only to deal boards and to close it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import sqlalchemy as sa

from bot.core.calendar import Calendar
from bot.core.denials import Denial, Denied
from bot.core.games import fresh_id
from bot.core.lists import Result, ranks
from bot.core.members import Member, Player
from bot.core.owed import Proof
from bot.core.store import people, places
from bot.core.visit import Visit, check_company
from bot.db.database import Transaction
from bot.db.tables.places import members
from bot.db.tables.solitaires import solitaires as games_table
from bot.features.challenge.model import CHALLENGE, MOST_LISTED, Challenge, ChallengeDenial
from bot.features.contests import service as shared
from bot.features.contests import store as contests
from bot.features.contests.model import Contest, Entrant, Phase
from bot.features.solitaire import store as solitaires
from bot.features.solitaire import tries
from bot.features.solitaire.model import Board, SolitaireDenial, Status
from bot.features.solitaire.modes import mode_named
from bot.features.solitaire.service import own_board

OPEN_SECONDS = 7 * 24 * 3600
_TIME_TO_POST = 15


def offered(tx: Transaction, visit: Visit, game_id: int) -> Board:
    """The member's game, if a challenge has been made of it or can be."""
    board = own_board(tx, visit, game_id)
    game = board.game
    if not game.mode.is_practice or game.status is not Status.FINISHED or game.hinted:
        raise Denied(ChallengeDenial.CANNOT_CHALLENGE)
    if game.contest_id is None:
        check_company(visit)
    return board


def issue(tx: Transaction, visit: Visit, game_id: int) -> tuple[Board, Challenge | None]:
    """The member's game, and the challenge to post unless an earlier request has made one."""
    board = offered(tx, visit, game_id)
    game = board.game
    if game.contest_id:
        made = advance(tx, game.contest_id, visit.now, None)
        return board, made if made and _should_post(visit, made.contest) else None
    contest = Contest(
        id=visit.request_id,
        mode=mode_named(tx, CHALLENGE),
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
    return replace(board, game=game), snapshot_of(tx, shared.add(tx, contest, visit.now))


def _should_post(visit: Visit, made: Contest) -> bool:
    """Yes if this same request is being repeated, or an earlier post never arrived."""
    if made.id == visit.request_id:
        return True
    return made.message_id is None and visit.now > made.deadline - OPEN_SECONDS + _TIME_TO_POST


def take(
    tx: Transaction, challenge_id: int, visits: Sequence[Visit], now: int
) -> list[Challenge | Denied]:
    """The challenge for each of a crowd, with their one board, dealt now unless it is too late."""
    challenge = advance(tx, challenge_id, now, None)
    if challenge is None:
        return [Denied(Denial.NO_SUCH_GAME) for _ in visits]
    contest, takers = challenge.contest, {visit.user_id: visit for visit in visits}
    spent = tries.who_tried(tx, contest.place_id, contest.deck, takers)
    contests.hold(tx, contest.id)
    boards = solitaires.boards_in(tx, contest.id, contest.round, takers)
    newcomers = {user: takers[user] for user in takers.keys() - boards.keys() - spent}
    if newcomers and not contest.phase.has_ended:
        boards |= _deal(tx, contest, newcomers, now)
    return [
        Denied(SolitaireDenial.TRY_SPENT)
        if visit.user_id in spent - boards.keys()
        else replace(challenge, board=boards.get(visit.user_id))
        for visit in visits
    ]


def _deal(
    tx: Transaction, contest: Contest, takers: Mapping[int, Visit], now: int
) -> dict[int, Board]:
    entrants = {
        user_id: Entrant(Member.of(visit), Player(), joined_by=visit.request_id)
        for user_id, visit in takers.items()
    }
    contests.save_entrants(tx, contest, {}, entrants)
    games = (contest.board_for(user_id, fresh_id(now)) for user_id in takers)
    solitaires.add(tx, *(replace(game, is_unseen=True) for game in games))
    return solitaires.boards_in(tx, contest.id, contest.round, takers)


def note_finish(tx: Transaction, visit: Visit, board: Board) -> Board:
    shared.note_board(tx, board.game, visit.now)
    return board


def leave_all(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten. Their tries stay spent, and their scores leave the cards."""
    for contest in contests.live_of_member(tx, user_id, CHALLENGE):
        board = solitaires.boards_in(tx, contest.id, contest.round, [user_id]).get(user_id)
        if board and not board.game.is_unseen:
            last_day = Calendar().day_at(contest.deadline)
            tries.remember_try(tx, contest.place_id, last_day, contest.deck, user_id)
        contests.note_change(tx, CHALLENGE, contest.id, contest.place_id, now)


def advance(tx: Transaction, challenge_id: int, now: int, proof: Proof | None) -> Challenge | None:
    """The challenge, closed if its week is up or its maker is forgotten."""
    contest = contests.peek(tx, challenge_id)
    if contest is None or contest.mode.name != CHALLENGE:
        return None
    if _is_due(contest, now):
        contests.hold(tx, challenge_id)
        contest = contests.peek(tx, challenge_id)
    if contest and _is_due(contest, now):
        # Unfinished games end at their next press. Ending them here could deadlock with a move.
        closed = replace(contest, phase=Phase.OVER, deadline=min(contest.deadline, now))
        contest = shared.save(tx, closed, now)
    return snapshot_of(tx, contest) if contest else None


def _is_due(contest: Contest, now: int) -> bool:
    return not contest.phase.has_ended and (now >= contest.deadline or contest.host_id is None)


s = games_table.c


def snapshot_of(tx: Transaction, contest: Contest) -> Challenge:
    """The scores are read after the contest, so they are at least as new as its revision."""
    is_host = s.user_id == contest.host_id
    query = (
        sa.select(s.user_id, s.score, members.c.name, sa.func.count().over().label("scores"))
        .select_from(games_table)
        .outerjoin(members, (members.c.guild_id == s.guild_id) & (members.c.user_id == s.user_id))
        .where(s.contest_id == contest.id, s.score.is_not(None))
        .order_by(is_host.desc(), s.score.desc(), s.ended_at, s.id)
    )
    rows = tx.execute(query.limit(MOST_LISTED + 1)).all()
    scores = [(Member(row.user_id, row.name), row.score) for row in rows]
    host = next((score for score in scores if score[0].id == contest.host_id), None)
    best = sorted(scores, key=lambda score: -score[1])[:MOST_LISTED]
    placed = zip(ranks([points for _, points in best]), best, strict=True)
    leaders = [Result(rank, member, points) for rank, (member, points) in placed]
    locale = places.get(tx, contest.place_id).locale or contest.locale
    namesakes = people.namesakes(tx, contest.place_id, (member for member, _ in scores))
    challenge = Challenge(contest, locale, host, leaders, rows[0].scores if rows else 0, namesakes)
    if not contest.phase.has_ended or len(leaders) < 2:
        return challenge
    two = [row.member for row in leaders[:2]]
    boards = solitaires.boards_in(tx, contest.id, contest.round, [member.id for member in two])
    best_boards = [(member, boards[member.id].game.view) for member in two if member.id in boards]
    return replace(challenge, best_boards=best_boards)
