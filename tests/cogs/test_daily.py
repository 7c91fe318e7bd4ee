import re
from types import SimpleNamespace

import pytest

from bot.core.store import people
from bot.features.admin import presses
from bot.features.daily import places as daily_places
from bot.features.daily import post as daily_cards
from bot.features.daily import presses as daily_presses
from bot.features.daily import service as daily
from bot.features.daily.model import DAILY_POST
from bot.features.solitaire import presses as solitaire_presses
from bot.features.solitaire import service as solitaire
from cogs.admin.privacy import PrivacyCog
from cogs.admin.settings import SettingsCog
from cogs.daily import DailyCog
from cogs.daily.post import RecapCog
from cogs.solitaire import SolitaireCog
from tests.support.dailies import store_dailies
from tests.support.games import SCORE, at, visit
from tests.support.requests import configure, fill

BACKWARDS = range(16, 0, -1)


@pytest.fixture
def cog(kit, boards):
    RecapCog(kit)
    return DailyCog(kit, boards)


@pytest.fixture
def finish(kit, cog, boards, fake_context, monkeypatch):
    """Plays a member's daily. Returns the card that this refreshed, if any."""
    monkeypatch.setattr("bot.features.solitaire.model.SolitaireGame.needs_assessing", False)

    async def finish(user, slots=range(1, 17), before_last=lambda: None, **facts):
        game = (await fake_context(user, **facts).run(cog.start)).buttons["01"].game
        board = await kit.service.run(solitaire.load, visit(user), game)
        await kit.service.run(fill, user, board.game, slots=slots[:-1])
        before_last()
        await kit.games.take_owed()
        last_move = solitaire_presses.PlaceCard(game, 15, slots[-1])
        finish.result = await fake_context(user, **facts).press(
            SolitaireCog(kit, boards), last_move
        )
        owed = await kit.games.take_owed()
        return await kit.games.advance(*owed[0]) if owed else None

    return finish


async def test_the_first_finisher_brings_a_card_and_later_ones_change_it(kit, finish):
    first = await finish(1, BACKWARDS, channel_id=7)
    await kit.service.run(daily_cards.set_address, first.card.id, 7, 600)
    second = await finish(2, channel_id=8)
    assert (second.ref.id, second.ref.channel_id) == (first.ref.id, 7)
    assert second.ref.revision > first.ref.revision
    card = kit.games.public
    assert f"Daily deal, 2 March\n`1.` `{SCORE}` user2 🥇\n`2.` `18` user1" in card.text
    assert card.buttons == {"Play": daily_presses.PlayDaily()} and not card.screen.pings
    assert not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", card.text)


async def test_it_goes_to_the_recap_channel_if_there_is_one(kit, finish, time):
    await kit.service.run(configure, time.now, recap_channel_id=5)
    assert (await finish(1, channel_id=7)).ref.channel_id == 5


async def test_it_is_as_short_with_two_thousand_players(kit, finish):
    await kit.service.run(store_dailies, "2026-03-02", dict.fromkeys(range(2, 2001), 30))
    await finish(1)
    lines = kit.games.public.text.splitlines()
    assert len(lines) == 7 and lines[6] == "-# and 1,995 more"


async def test_an_unranked_member_brings_none_and_is_not_on_it(kit, finish):
    await kit.service.run(people.unrank, 1, 1)
    assert await finish(1) is None
    await finish(2)
    assert "user1" not in kit.games.public.text


async def test_private_solo_games_hide_no_scores(kit, finish):
    await kit.service.run(configure, private=True)
    assert (await finish(1)).ranking.size == 1


async def test_a_server_can_do_without(kit, finish):
    await kit.service.run(configure, daily_card=False)
    assert await finish(1) is None


@pytest.fixture(params=["unranked", "forgotten"])
def remove(request, kit, fake_context):
    """Takes a member off the tables. Returns the card that this refreshed, if any."""

    async def remove(user):
        await kit.games.take_owed()
        if request.param == "forgotten":
            await fake_context(user).press(PrivacyCog(kit), presses.Forget(user))
        else:
            member = SimpleNamespace(id=user, bot=False, display_name="Ann")
            await fake_context(9, is_manager=True).run(SettingsCog(kit).unrank, member=member)
        owed = await kit.games.take_owed()
        return await kit.games.advance(*owed[0]) if owed else None

    return remove


async def test_a_member_who_leaves_the_tables_leaves_the_card_at_once(kit, finish, remove):
    await finish(1)
    before = await finish(2)
    assert (await remove(1)).ref.revision > before.ref.revision
    assert "user1" not in kit.games.public.text and "user2" in kit.games.public.text


async def test_a_card_never_gains_scores_made_after_it_was_switched_off(kit, finish, remove):
    await finish(1)
    await kit.service.run(configure, daily_card=False)
    await finish(2)
    assert await remove(1) is None


async def test_there_is_none_where_the_bot_is_not_a_member(finish):
    assert await finish(1, has_bot=False) is None and "46 points" in finish.result.text


async def test_yesterdays_game_changes_yesterdays_card_but_brings_none(kit, finish, time):
    def midnight():
        time.now += 86_400

    assert await finish(1, before_last=midnight) is None
    card = (await finish(2)).card
    await kit.service.run(daily_cards.set_address, card.id, card.channel_id, 600)
    late = await finish(3, before_last=midnight)
    assert (late.card.id, late.ranking.size) == (card.id, 2)


async def test_one_that_was_not_posted_on_its_day_never_is(kit, finish, time):
    card = (await finish(1)).card
    time.now = at("2026-03-03")
    assert await kit.games.advance(DAILY_POST, card.id) is None


async def test_a_card_that_is_still_unposted_follows_the_next_finisher(finish):
    await finish(1, channel_id=7)
    moved = await finish(2, channel_id=8)
    assert (moved.ref.channel_id, moved.ranking.size) == (8, 2)


@pytest.mark.parametrize("was_shown", [True, False])
async def test_a_deal_is_begun_only_once_its_board_was_shown(
    kit, cog, fake_context, time, was_shown
):
    if was_shown:
        await fake_context().run(cog.start)
    else:
        await kit.service.visit(daily.start, fake_context().visit)
    time.now += 86_400
    assert ("2 March" if was_shown else "3 March") in (await fake_context().run(cog.start)).text


async def test_a_deleted_recap_channel_sends_it_to_where_the_next_member_plays(kit, finish, time):
    await kit.service.run(configure, time.now, recap_channel_id=5)
    await kit.service.run(daily_cards.discard, (await finish(1)).card.id)
    assert (await finish(2, channel_id=8)).ref.channel_id == 8
    assert (await kit.service.run(daily_places.get, 1)).recap_problem == "gone"


async def test_a_manager_is_offered_a_recap_until_the_server_has_chosen(kit, finish):
    offered = []
    for user, changes in enumerate([{}, {"recap_channel_id": 5}, {"recap_off": True}], 1):
        await kit.service.run(configure, **changes)
        for number, is_manager in enumerate([True, False]):
            await finish(10 * user + number, is_manager=is_manager)
            offered.append(daily_presses.RecapHere() in finish.result.buttons.values())
    assert offered == [True, False, False, False, False, False]
