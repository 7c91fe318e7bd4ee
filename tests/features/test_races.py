"""Requests at the same instant, through two services that share a database."""

import asyncio
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.core.denials import Denied
from bot.core.games import Post, Purpose
from bot.core.owed import Proof
from bot.core.service import Service
from bot.core.store import posts
from bot.db.database import Database
from bot.features.admin import privacy
from bot.features.contests.model import Phase
from bot.features.daily import service as daily
from bot.features.duel import invitations
from bot.features.duel import service as duels
from bot.features.duel.invitations import Invitation
from bot.features.duel.matches import Move
from bot.features.party import service as parties
from bot.features.party.model import Start
from bot.features.solitaire import service as solitaire
from bot.loading import parts_without_a_bot
from tests.support.games import at, everything, visit
from tests.support.process import eventually
from tests.support.requests import fill

NOW = at("2026-03-01 12:00")


@pytest.fixture
def race(service, address):
    with closing(Service(address)) as twin:
        twin.parts = parts_without_a_bot()

        async def race(job, *calls):
            runs = ((service, twin)[n % 2].run(job, *call) for n, call in enumerate(calls))
            results = await asyncio.gather(*runs, return_exceptions=True)
            assert [r for r in results if isinstance(r, Exception) and type(r) is not Denied] == []
            return [result for result in results if result and not isinstance(result, Denied)]

        yield race


def by(user):
    return visit(user, NOW)


def step(tx, party, event):
    return parties.serve(tx, party, [event], NOW)[0]


async def started(service, *guests):
    party = (await service.run(parties.call, by(1), 2, 5)).contest.id
    for guest in guests:
        await service.run(step, party, parties.joining(by(guest)))
    return await service.run(step, party, Start(1, 0))


async def invite(service, inviter, target):
    return (await service.run(invitations.issue, by(inviter), Invitation(target))).duel.id


async def test_many_commands_start_one_game_and_many_presses_make_one_move(race):
    started = await race(solitaire.start, *((by(7),) for _ in range(8)))
    (game_id,) = {board.game.id for board, _ in started}
    boards = await race(solitaire.place_card, *((by(7), game_id, 0, slot) for slot in range(1, 9)))
    assert len(boards) == 8 and len({board.game.moves for board in boards}) == 1
    assert sum(not board.was_outdated for board in boards) == 1


async def test_of_many_tries_to_post_one_thing_all_but_one_repeat_the_first(race):
    for subject in range(1, 11):
        tries = [Post(subject, "first", 1, 2, Purpose.NEWS, NOW + second) for second in range(8)]
        repeated = await race(posts.begin, *((post,) for post in tries))
        assert len(repeated) == 7 and len(set(repeated)) == 1


async def test_the_first_players_of_the_day_get_one_deal(race):
    boards = await race(daily.start, *((by(user),) for user in range(1, 9)))
    assert len(boards) == 8 and len({board.game.deck for board in boards}) == 1


async def test_one_of_many_accepts_an_open_challenge(race, service):
    duel = await invite(service, 7, None)
    assert len(await race(invitations.accept, *((by(user), duel) for user in range(10, 18)))) == 1


async def test_a_member_cannot_join_two_duels_at_once(race, service):
    invited = [await invite(service, inviter, 7) for inviter in (11, 12)]
    assert len(await race(invitations.accept, *((by(7), duel) for duel in invited))) == 1


async def test_crossed_challenges_accepted_at_once_make_one_duel(race, service):
    first, second = await invite(service, 7, 8), await invite(service, 8, 7)
    await race(invitations.accept, (by(8), first), (by(7), second))
    statuses = sorted(duel["status"] for duel in (await service.run(everything))["duels"])
    assert statuses == ["closed", "playing"]


async def test_a_turn_is_played_once_and_forfeited_once(race, service):
    duel = await invite(service, 7, 8)
    await service.run(invitations.accept, by(8), duel)
    played = await race(duels.play, *[(by(7), duel, 0, Move.HIT)] * 8)
    assert len({found.duel.draws for found in played}) == 1 and played[0].duel.version == 1
    await service.run(duels.play, by(8), duel, 1, Move.STAND)
    reminded = await service.run(duels.advance, duel, NOW + 120, Proof(3, NOW + 120))
    proof = Proof(reminded.duel.revision, NOW + 180)
    advanced = await race(duels.advance, *[(duel, NOW + 180, proof)] * 10)
    assert sum(found.has_just_ended for found in advanced) == 1
    records = (await service.run(everything))["records"]
    assert [(record["wins"], record["losses"]) for record in records] == [(0, 1), (1, 0)]


async def test_a_match_has_one_result_whichever_process_takes_each_move(race, service):
    wanted = Invitation(8, first_to=2)
    duel = (await service.run(invitations.issue, by(7), wanted)).duel.id
    await race(invitations.accept, *[(by(8), duel)] * 2)
    moves = [(7, "hit"), (8, "stand"), (7, "stand")]
    moves += [(8, "stand"), (7, "hit"), (8, "stand"), (7, "stand")]
    for version, (user, move) in enumerate(moves):
        played = await race(duels.play, *[(by(user), duel, version, Move(move))] * 4)
        assert len({found.duel for found in played}) == 1
    assert sum(found.has_just_ended for found in played) == 1
    records = (await service.run(everything))["records"]
    assert [(record["wins"], record["losses"]) for record in records] == [(1, 0), (0, 1)]


async def test_a_party_fills_starts_and_ends_once(race, service, monkeypatch):
    monkeypatch.setattr("bot.features.party.model.MOST_PLAYERS", 4)
    party = (await service.run(parties.call, by(1), 2, 5)).contest.id
    assert len(await race(step, *((party, parties.joining(by(user))) for user in range(2, 9)))) == 3
    dealt = await race(step, *[(party, Start(1, 0))] * 4)
    assert {(found.contest.round, len(found.games)) for found in dealt} == {(1, 4)}
    games = dealt[0].games
    for game in games:
        await service.run(fill, game.user_id, game, NOW, range(1, 16))
    await race(solitaire.place_card, *((by(game.user_id), game.id, 15, 16) for game in games))
    ended = await race(parties.advance, *[(party, NOW, None)] * 4)
    assert len({found.contest for found in ended}) == 1 and ended[0].contest.phase is Phase.REVEAL


async def test_downtime_is_given_back_once_however_many_see_it(race, service):
    before = (await started(service)).contest
    found = await race(
        parties.advance, *[(before.id, NOW + 60, Proof(before.revision, lost=60))] * 4
    )
    assert {party.contest.deadline for party in found} == {before.deadline + 60}


async def test_many_who_call_a_party_in_one_channel_get_the_same_one(race):
    called = await race(parties.call, *((by(user), None, None) for user in range(1, 7)))
    assert len({party.contest.id for party in called}) == 1


@pytest.fixture
async def behind(service, address, monkeypatch):
    """Runs `first` up to its commit, and commits only when `second` is waiting for it."""
    monkeypatch.setattr("bot.db.database._LOCK_WAIT_MS", 60_000)
    monkeypatch.setattr("bot.core.service.PATIENCE", 60)
    is_done, may_go_on = threading.Event(), threading.Event()
    waiting = sa.text("SELECT count(*) FROM pg_locks WHERE NOT granted")

    def pause(tx):
        tx.execute(sa.text("SELECT 1"))  # Sends the writes that were waiting for a read.
        is_done.set()
        may_go_on.wait(60)

    async def behind(first, second):
        ahead = asyncio.create_task(first(pause))
        await eventually(is_done.is_set)
        following = asyncio.create_task(second())
        with closing(Database(address)) as database, database.transaction() as tx:
            await eventually(lambda: tx.scalar(waiting))
        may_go_on.set()
        return await asyncio.gather(ahead, following)

    return behind


@pytest.mark.parametrize("address", ["postgres"], indirect=True)
async def test_a_reveal_waits_for_a_last_move_and_keeps_it(service, behind):
    party = await started(service)
    [game] = party.games
    await service.run(fill, 1, game, NOW, range(1, 16))
    time_is_up = Proof(party.contest.revision, party.contest.deadline)

    def last_move(tx, pause):
        solitaire.place_card(tx, by(1), game.id, 15, 16)
        pause(tx)

    await behind(
        lambda pause: service.run(last_move, pause),
        lambda: service.run(parties.advance, party.contest.id, NOW, time_is_up),
    )
    assert [game["status"] for game in (await service.run(everything))["solitaires"]] == [
        "finished"
    ]


@pytest.mark.parametrize("address", ["postgres"], indirect=True)
async def test_forgetting_waits_for_the_members_other_request(service, behind):
    await service.visit(solitaire.player, visit(7, NOW, name="Before"))

    def start(tx, asked, pause):
        pause(tx)  # It holds the member's name, and has yet to lock the member.
        return solitaire.start(tx, asked)

    await behind(
        lambda pause: service.visit(start, by(7), pause),
        lambda: service.run(privacy.forget, 7, NOW),
    )
    assert not (await service.run(everything))["solitaires"]
