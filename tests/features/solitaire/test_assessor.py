from unittest.mock import Mock

import pytest

from bot.coach import reviews
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from tests.support.games import visit
from tests.support.requests import fill

pytestmark = pytest.mark.usefixtures("known_deck")


async def finished_game(service, user=1):
    board, _ = await service.visit(solitaire.start, visit(user))
    return await service.run(fill, user, board.game)


async def test_an_assessed_game_leaves_nothing_to_catch_up_on(sqlite_service):
    assessor = Assessor(sqlite_service, on_put_off := Mock())
    game = await assessor.assess(await finished_game(sqlite_service), now=0)
    assert game.par == reviews.par(game.state.deck) and not on_put_off.called
    assert await assessor.catch_up(now=0, limit=1) is False


@pytest.mark.parametrize(
    "full", ["features.solitaire.assessor._MOST_WAITING", "core.service.COACH_QUEUE"]
)
async def test_a_game_that_is_put_off_is_announced(sqlite_service, monkeypatch, full):
    monkeypatch.setattr(f"bot.{full}", 0)
    assessor = Assessor(sqlite_service, on_put_off := Mock())
    game = await assessor.assess(await finished_game(sqlite_service), now=0)
    assert game.needs_assessing and await assessor.catch_up(now=0, limit=5) is True
    assert on_put_off.call_count == 1


async def test_catching_up_goes_on_until_a_batch_is_short(sqlite_service):
    for user in 1, 2, 3:
        await finished_game(sqlite_service, user)
    assessor = Assessor(sqlite_service)
    assert [await assessor.catch_up(now=0, limit=2) for _ in range(2)] == [True, False]


async def test_catching_up_yields_to_a_player_and_says_that_games_are_left(sqlite_service):
    await finished_game(sqlite_service)
    assessor = Assessor(sqlite_service)
    assessor.waiting = 1
    assert await assessor.catch_up(now=0, limit=5) is True
