"""Requests at the same instant, through two services that share a database."""

import asyncio
from contextlib import closing

import pytest

from bot.engine import Action
from bot.model.contests import Phase
from bot.model.denials import Denied
from bot.service import Service, daily, duels, invitations, parties, recaps, solitaire, timekeeping
from bot.service.invitations import Invitation
from tests.support.games import at, everything, visit
from tests.support.requests import configure, fill, play_daily

NOW = at("2026-03-01 12:00")


@pytest.fixture
def race(service, address):
    with closing(Service(address)) as twin:

        async def race(job, *calls):
            runs = ((service, twin)[n % 2].run(job, *call) for n, call in enumerate(calls))
            results = await asyncio.gather(*runs, return_exceptions=True)
            assert [r for r in results if isinstance(r, Exception) and type(r) is not Denied] == []
            return [result for result in results if result and not isinstance(result, Denied)]

        yield race


def by(user):
    return visit(user, NOW)


async def invite(service, inviter, target):
    return (await service.run(invitations.issue, by(inviter), Invitation(target))).duel.id


async def test_many_commands_start_one_game_and_many_presses_make_one_move(race):
    started = await race(solitaire.start, *((by(7),) for _ in range(8)))
    (game_id,) = {board.game.id for board, _ in started}
    boards = await race(solitaire.place, *((by(7), game_id, 0, slot) for slot in range(1, 9)))
    assert len(boards) == 8 and len({board.game.moves for board in boards}) == 1
    assert sum(not board.was_outdated for board in boards) == 1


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
    played = await race(duels.play, *[(by(7), duel, 0, Action.HIT)] * 8)
    assert len({found.duel.draws for found in played}) == 1 and played[0].duel.version == 1
    await service.run(duels.play, by(8), duel, 1, Action.STAND)
    await service.run(timekeeping.tick, await service.run(timekeeping.watched, NOW), [], NOW + 180)
    advanced = await race(duels.advance, *[(duel, NOW + 180)] * 10)
    assert sum(found.has_just_ended for found in advanced) == 1
    records = (await service.run(everything))["records"]
    assert [(record["wins"], record["losses"]) for record in records] == [(0, 1), (1, 0)]


async def test_a_party_fills_starts_and_ends_once(race, service, monkeypatch):
    monkeypatch.setattr(parties, "MOST_PLAYERS", 4)
    party = (await service.run(parties.call, by(1), 2, 5)).contest.id
    assert len(await race(parties.join, *((by(user), party) for user in range(2, 9)))) == 3
    dealt = await race(parties.deal_next, *[(by(1), party, 0)] * 4)
    assert {(found.contest.round, len(found.games)) for found in dealt} == {(1, 4)}
    games = dealt[0].games
    for game in games:
        await service.run(fill, game.user_id, game, NOW, range(1, 16))
    await race(solitaire.place, *((by(game.user_id), game.id, 15, 16) for game in games))
    ended = await race(parties.advance, *[(party, NOW)] * 4)
    assert len({found.contest for found in ended}) == 1 and ended[0].contest.phase is Phase.REVEAL


async def test_one_process_gets_the_recap(race, service):
    await service.run(configure, NOW, recap_channel_id=3)
    await service.run(play_daily, 7, "2026-03-01 12:00")
    assert len(await race(recaps.claim, *[(1, NOW + 86_400)] * 6)) == 1
