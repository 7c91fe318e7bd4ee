"""Requests at the same instant, through two services that share a database."""

import asyncio
from contextlib import closing

import pytest

from bot.engine import Action
from bot.service import Denied, DuelGame, Service, challenge, daily, duel, servers, solitaire
from tests.support.games import at, everything

NOW = at("2026-03-01 12:00")


@pytest.fixture
def race(service, address):
    with closing(Service(address)) as twin:

        async def race(job, *calls):
            runs = ((service, twin)[n % 2].run(job, *call) for n, call in enumerate(calls))
            results = await asyncio.gather(*runs, return_exceptions=True)
            assert not [
                r for r in results if isinstance(r, Exception) and not isinstance(r, Denied)
            ]
            return [result for result in results if result and not isinstance(result, Denied)]

        yield race


async def invite(service, duel_id, challenger, target):
    wanted = DuelGame(duel_id, 1, 1, challenger, target, "Classic", 0)
    await service.run(challenge.issue, wanted, NOW)


async def test_many_commands_start_one_game_and_many_presses_make_one_move(race):
    (game_id,) = {
        game.id for game in await race(solitaire.start, *((n, 1, 7) for n in range(1, 9)))
    }
    games = await race(solitaire.place, *((game_id, 7, 0, slot, NOW) for slot in range(1, 9)))
    assert len(games) == 8 and len({game.moves for game in games}) == 1 and games[0].version == 1


async def test_the_first_players_of_the_day_get_one_deal(race):
    games = await race(daily.start, *((n, 1, n, NOW) for n in range(1, 9)))
    assert len(games) == 8 and len({game.deck for game in games}) == 1


async def test_one_of_many_accepts_an_open_challenge(race, service):
    await invite(service, 1, 7, None)
    assert len(await race(challenge.accept, *((1, 1, user, NOW) for user in range(10, 18)))) == 1


async def test_a_member_cannot_join_two_duels_at_once(race, service):
    for number in 1, 2:
        await invite(service, number, 10 + number, 7)
    assert len(await race(challenge.accept, (1, 1, 7, NOW), (1, 2, 7, NOW))) == 1


async def test_a_turn_is_played_once_and_forfeited_once(race, service):
    await invite(service, 1, 7, 8)
    await service.run(challenge.accept, 1, 1, 8, NOW)
    games = await race(duel.play, *[(1, 7, 0, Action.HIT, NOW)] * 8)
    assert len({game.draws for game in games}) == 1 and games[0].actions == "hit"
    assert len(await race(duel.expire, *[(1, NOW + 180, 0)] * 10)) == 1
    records = (await service.run(everything))["records"]
    assert [(record["wins"], record["losses"]) for record in records] == [(1, 0), (0, 1)]


async def test_one_process_gets_the_recap(race, service):
    guild = await service.run(servers.configure, 1, NOW, recap_channel_id=3)
    await service.run(daily.start, 1, 1, 7, NOW)
    for version in range(16):
        await service.run(solitaire.place, 1, 7, version, version + 1, NOW)
    assert len(await race(servers.claim_recap, *[(guild, NOW + 86_400)] * 6)) == 1
