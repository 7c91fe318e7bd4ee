from types import SimpleNamespace

import pytest

from bot.features.solitaire import service as solitaire
from cogs.admin.upkeep import UpkeepCog
from cogs.solitaire import SolitaireCog
from tests.support.games import at, everything
from tests.support.requests import fill


@pytest.fixture
def cog(kit):
    kit.presence.shard_of.return_value = 0
    kit.presence.servers.return_value = []
    return UpkeepCog(kit)


async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(cog, fake_context, time):
    await cog.service.visit(solitaire.start, fake_context().visit)
    await cog.on_guild_remove(SimpleNamespace(id=1))
    for days, games_left in (29, 1), (1, 0):
        time.now += days * 86_400
        await cog.tidy(None)
        assert len((await cog.service.run(everything))["solitaires"]) == games_left


async def test_old_games_are_assessed_and_then_the_job_sleeps(kit, boards, fake_context):
    cog = SolitaireCog(kit, boards)
    board, _ = await cog.service.visit(solitaire.start, fake_context().visit)
    await cog.service.run(fill, 1, board.game)
    assert (await cog.assess_old_games(None)).due_at == at("2026-03-02 13:00")
    assert (await cog.service.run(everything))["solitaires"][0]["par"]
