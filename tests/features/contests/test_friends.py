"""What challenges and face-offs cost the database, and how they bear a crowd."""

import asyncio
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest

from bot.core.members import Member, Player
from bot.core.service import Service
from bot.features.admin import privacy
from bot.features.challenge import service as challenges
from bot.features.contests import store as contests
from bot.features.contests.model import Entrant
from bot.features.faceoff import service as faceoffs
from bot.features.faceoff.model import OPEN_SECONDS
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import Status
from bot.loading import parts_without_a_bot
from tests.support.games import at, everything, visit
from tests.support.requests import fill

pytestmark = pytest.mark.usefixtures("known_deck")
NOW, ALL_BUT_ONE = at("2026-03-01 12:00"), range(1, 16)


@pytest.fixture
async def service(postgres, monkeypatch):
    monkeypatch.setattr("bot.core.service.PATIENCE", 30)
    monkeypatch.setattr("bot.db.database._LOCK_WAIT_MS", 20_000)
    with closing(Service(postgres.new_database())) as service:
        service.parts = parts_without_a_bot()
        await service.migrate()
        yield service


@pytest.fixture
def trips(monkeypatch):
    """Each round trip to PostgreSQL, as its statements and the number of rows that came back."""
    made, execute = [], psycopg.ClientCursor.execute

    def counted(cursor, statements, *more):
        execute(cursor, statements, *more)
        rows = sum(result.pgresult.ntuples for result in cursor.results())
        made.append((str(statements), rows))
        return cursor

    monkeypatch.setattr(psycopg.ClientCursor, "execute", counted)
    return made


def challenge_with(tx, takers, host=1):
    game = fill(tx, host, solitaire.start(tx, visit(host))[0].game)
    contest = challenges.issue(tx, visit(host, NOW), game.id)[1].contest
    users = range(10_000, 10_000 + takers)
    contests.save_entrants(tx, contest, {}, {u: Entrant(Member(u), Player()) for u in users})
    boards = (contest.board_for(user, host * 10**12 + user) for user in users)
    ended = {"moves": game.moves, "status": Status.FINISHED, "score": game.score}
    solitaires.add(tx, *(replace(board, **ended) for board in boards))
    return contest.id


async def take(service, challenge_id, user):
    press = visit(user, NOW)
    return (await service.visit_in_crowd(challenges.take, press, challenge_id, press)).board.game


def last_move(service, game):
    return service.visit_game(solitaire.place_card, visit(game.user_id, NOW), game.id, 15, 16)


async def test_one_more_taker_costs_the_same_however_many_came_before(service, trips):
    costs = []
    for takers in 30, 300, 3000:
        challenge_id, user = await service.run(challenge_with, takers, host=takers), takers + 1
        trips.clear()
        game = await take(service, challenge_id, user)
        await service.run(fill, user, game, NOW)
        await service.run(challenges.advance, challenge_id, NOW, None)
        await service.run(solitaire.compare_in_contest, visit(user, NOW), challenge_id, 1)
        await service.run(privacy.forget, user, NOW)
        costs.append([rows for _, rows in trips])
    assert costs[0] == costs[1] == costs[2] and 0 < sum(costs[0]) < 100


async def test_fifty_last_moves_take_two_trips_each_and_hold_nothing_shared(service, trips):
    challenge_id = await service.run(challenge_with, 0)
    trips.clear()
    games = await asyncio.gather(*(take(service, challenge_id, user) for user in range(2, 52)))
    assert len(trips) < 10
    for game in games:
        await service.run(fill, game.user_id, game, NOW, ALL_BUT_ONE)
    before = await service.run(challenges.advance, challenge_id, NOW, None)
    trips.clear()
    await asyncio.gather(*(last_move(service, game) for game in games))
    writes = [sql for sql, _ in trips if "UPDATE contests" in sql]
    assert len(trips) == 100 and len(writes) == 50
    assert all(sql.endswith("COMMIT") for sql in writes)
    after = await service.run(challenges.advance, challenge_id, NOW, None)
    assert (after.scores, after.contest.revision) == (51, before.contest.revision + 50)


def nearly_over(tx, host, guest):
    face_off = faceoffs.offer(tx, visit(host, NOW), guest).contest.id
    games = [faceoffs.play(tx, visit(user, NOW), face_off).board.game for user in (host, guest)]
    return face_off, [fill(tx, game.user_id, game, NOW, ALL_BUT_ONE) for game in games]


async def test_two_last_moves_and_the_deadline_at_once_give_one_result(service):
    for host in range(2, 22, 2):
        face_off, games = await service.run(nearly_over, host, host + 1)
        endings = [service.run(faceoffs.advance, face_off, NOW + OPEN_SECONDS, None) for _ in "ab"]
        moves = [last_move(service, game) for game in games]
        done = await asyncio.gather(moves[0], *endings, moves[1])
        assert sum(len(getattr(found, "to_ping", ())) for found in done) <= 1
    stored = await service.run(everything)
    assert [row["faceoff_draws"] for row in stored["records"]] == [1] * 20


async def test_forgetting_a_player_during_the_end_leaves_nothing_of_them(service):
    for host in range(2, 22, 2):
        face_off, games = await service.run(nearly_over, host, host + 1)
        await asyncio.gather(
            last_move(service, games[0]),
            service.run(privacy.forget, host + 1, NOW),
            service.run(faceoffs.advance, face_off, NOW + OPEN_SECONDS, None),
        )
    stored = await service.run(everything)
    assert all(row["user_id"] % 2 == 0 for row in stored["records"] + stored["solitaires"])


async def test_friends_who_ask_each_other_at_once_get_one_face_off(service):
    asked = [(1, 2), (2, 1)] * 3
    found = await asyncio.gather(*(service.run(faceoffs.offer, visit(a), b) for a, b in asked))
    assert len({face_off.contest.id for face_off in found}) == 1
    assert sum(face_off.is_new for face_off in found) == 1
