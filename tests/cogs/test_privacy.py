import pytest

from bot.core.press import UnknownButton
from bot.features.admin import presses
from bot.features.contests.model import PARTY
from bot.features.party import service as parties
from bot.features.solitaire import service as solitaire
from cogs.admin.privacy import PrivacyCog
from tests.support.games import everything


@pytest.fixture
async def cog(kit, fake_context):
    await kit.service.visit(solitaire.start, fake_context().visit)
    return PrivacyCog(kit)


@pytest.mark.parametrize(("answer", "games_left"), [(presses.Keep(), 1), (presses.Forget(1), 0)])
async def test_it_asks_before_it_deletes(cog, fake_context, answer, games_left):
    assert answer in (await fake_context().run(cog.ask)).buttons.values()
    await fake_context().press(cog, answer)
    assert len((await cog.service.run(everything))["solitaires"]) == games_left


async def test_nobody_can_delete_another_members_data(cog, fake_context):
    with pytest.raises(UnknownButton):
        await cog.forget(fake_context(2), presses.Forget(1))


async def test_the_members_party_is_redrawn_without_them(cog, fake_context):
    party = await cog.service.visit(parties.call, fake_context().visit, 1, 2)
    await cog.games.take_owed()
    await fake_context().press(cog, presses.Forget(1))
    assert await cog.games.take_owed() == [(PARTY, party.contest.id)]
