from datetime import date
from types import SimpleNamespace

import pytest

from bot.chat.failures import Failure
from bot.core.places import Place
from bot.core.store import people
from bot.features.admin import presses
from bot.features.daily import leaders, role_store, seasons
from cogs.admin.privacy import PrivacyCog
from cogs.admin.settings import SettingsCog
from cogs.daily.champions import ChampionsCog
from cogs.daily.post import RecapCog
from cogs.records import RecordsCog
from tests.cogs.server import ADMIN_ROLE, BOT_ROLE, ELSEWHERE, HERE, SERVER
from tests.support.dailies import store_dailies
from tests.support.games import everything

FEBRUARY, MARCH = date(2026, 2, 1), date(2026, 3, 1)
MARCH_CLOSES = "2026-04-01 00:10"


@pytest.fixture
def settings(kit):
    return SettingsCog(kit)


@pytest.fixture
async def role(kit, server, settings):
    """Member 1 won February and has the role. Member 2 leads March."""
    ChampionsCog(kit)
    await kit.service.run(store_dailies, "2026-02-10", {1: 50, 2: 40})
    await kit.service.run(store_dailies, "2026-03-02", {1: 40, 2: 50})
    role = server.add_role(30)
    await server.admin().run(settings.configure, champion_role=role)
    for moment in "12:00:00", "12:00:05":
        await server.wait_until(f"2026-03-02 {moment}")
    return role


@pytest.fixture
def shown(server, settings):
    async def shown():
        return (await server.admin().run(settings.configure)).text

    return shown


async def test_it_goes_to_last_months_champion_and_passes_on_at_the_close(kit, server, role):
    await server.wait_until("2026-04-01 00:09:59")
    assert server.holders(role) == [1]
    for moment in MARCH_CLOSES, "2026-04-01 00:20", "2026-04-20":
        await server.wait_until(moment)
        assert server.holders(role) == [2]
    assert (kit.api.give_role.call_count, kit.api.take_role.call_count) == (2, 1)


async def test_two_who_tie_both_get_it(kit, server, role):
    await kit.service.run(store_dailies, "2026-03-03", {1: 50, 2: 40})
    await server.wait_until(MARCH_CLOSES)
    assert server.holders(role) == [1, 2]
    kit.api.take_role.assert_not_called()


async def test_a_member_who_was_given_it_by_hand_keeps_it(server, role):
    server.held[7].add(role.id)
    await server.wait_until(MARCH_CLOSES)
    assert server.holders(role) == [2, 7]


async def test_changing_it_or_switching_it_off_takes_it_back(kit, server, settings, role):
    other = server.add_role(31)
    await server.admin().run(settings.configure, champion_role=other)
    await server.wait_until("2026-03-02 12:01")
    assert server.held[1] == {other.id}
    await server.admin().run(settings.configure, champion_role_off=True)
    for moment in "2026-03-02 12:02", MARCH_CLOSES:
        await server.wait_until(moment)
        assert not server.held[1] and not server.held[2]
    assert (await kit.service.run(role_store.role_in, SERVER)) is None


async def test_a_change_made_during_a_handover_outlasts_it(server, settings, role):
    await server.wait_until(MARCH_CLOSES)  # Its outcome has yet to be stored.
    other = server.add_role(31)
    await server.admin().run(settings.configure, champion_role=other)
    await server.wait_until("2026-04-01 00:11")
    assert (server.holders(role), server.holders(other)) == ([], [2])


async def test_a_champion_who_had_it_by_hand_keeps_it_afterwards(server, role):
    server.held[2].add(role.id)
    for moment in MARCH_CLOSES, "2026-05-01 00:10":
        await server.wait_until(moment)
    assert server.holders(role) == [2]


@pytest.mark.parametrize("has_left", [True, False])
async def test_it_comes_back_to_a_champion_who_left_and_returned(kit, server, role, has_left):
    server.held[1].clear()
    server.joined_at[1] = "2026-03-05T00:00:00+00:00" if has_left else "2026-03-01T00:00:00+00:00"
    await server.wait_until("2026-03-06")
    playing = SimpleNamespace(guild_id=SERVER, user=server.admin(1).interaction.user)
    await ChampionsCog(kit).on_interaction(playing)
    await server.wait_until("2026-03-06 00:01")
    assert server.holders(role) == [1] * has_left


async def test_an_unranked_champion_loses_it_and_has_no_successor(server, settings, role):
    member = SimpleNamespace(id=1, bot=False, display_name="Ann")
    for minute, undo, holders in (1, False, []), (2, True, [1]):
        await server.admin().run(settings.unrank, member=member, undo=undo)
        await server.wait_until(f"2026-03-02 12:0{minute}")
        assert server.holders(role) == holders


async def test_a_forgotten_champion_gives_it_back_when_discord_allows(
    kit, server, role, fake_context
):
    working, kit.api.take_role.side_effect = kit.api.take_role.side_effect, Failure(502)
    await fake_context(1).press(PrivacyCog(kit), presses.Forget(1))
    await server.wait_until("2026-03-02 12:01")
    assert server.holders(role) == [1]
    kit.api.take_role.side_effect = working
    await server.wait_until("2026-03-02 12:02")
    assert server.holders(role) == [] == (await kit.service.run(everything))["role_holders"]


async def test_members_who_have_left_are_no_failure(server, role, shown):
    server.has_left = {1, 2}
    await server.wait_until(MARCH_CLOSES)
    assert "⚠️" not in await shown()


async def test_a_failure_is_shown_and_retried_and_costs_no_recap(
    kit, server, settings, role, shown
):
    RecapCog(kit)
    await server.admin().run(settings.configure, recap_channel=HERE, recap_hour=0)
    working, kit.api.give_role.side_effect = kit.api.give_role.side_effect, Failure(403)
    for moment in MARCH_CLOSES, "2026-04-01 00:11":
        await server.wait_until(moment)
    assert "Champion of March" in kit.poster.posted[-1][1].text
    assert "couldn't pass the role on" in await shown()
    kit.api.give_role.side_effect = working
    for moment in "01:10", "01:11":
        await server.wait_until(f"2026-04-01 {moment}")
    assert server.holders(role) == [2] and "⚠️" not in await shown()


async def test_a_passing_failure_is_retried_within_two_minutes(kit, server, role, monkeypatch):
    monkeypatch.setattr("bot.chat.failures._FIRST_PAUSE", 0)
    working, kit.api.take_role.side_effect = kit.api.take_role.side_effect, Failure(503)
    for moment in MARCH_CLOSES, "2026-04-01 00:10:05":
        await server.wait_until(moment)
    kit.api.take_role.side_effect = working
    await server.wait_until("2026-04-01 00:12")
    assert server.holders(role) == [2]


async def test_a_role_that_has_gained_powers_is_not_given(server, role, shown):
    server.add_role(role.id, kick_members=True)
    await server.wait_until(MARCH_CLOSES)
    assert server.holders(role) == [] and "has powers" in await shown()


async def test_trouble_is_shown_before_it_costs_a_handover(server, role, shown):
    server.add_role(BOT_ROLE, position=10)
    assert "I need **Manage Roles**" in await shown()
    del server.roles[role.id]
    assert "role was deleted" in await shown()


async def test_an_admin_cannot_choose_their_own_top_role(server, settings):
    request = server.admin().run(settings.configure, champion_role=SimpleNamespace(id=ADMIN_ROLE))
    assert "You couldn't give that role by hand" in (await request).text


@pytest.mark.parametrize(
    ("in_server", "in_channel", "is_given"),
    [
        ({"pin_messages": True}, [], False),
        ({"bypass_slowmode": True}, [], False),
        ({}, ["manage_messages"], False),
        ({"attach_files": True}, ["view_channel", "send_messages"], True),
    ],
)
async def test_a_role_is_given_only_if_all_that_it_adds_is_harmless(
    server, settings, in_server, in_channel, is_given
):
    role = server.add_role(30, **in_server)
    server.overwrite(ELSEWHERE, SERVER, deny=["view_channel"])
    server.overwrite(ELSEWHERE, role.id, allow=in_channel)
    context = await server.admin().run(settings.configure, champion_role=role)
    assert ("has powers" not in context.text) == is_given


async def test_an_old_role_that_cannot_be_taken_back_holds_up_no_new_one(
    kit, server, role, settings
):
    kit.api.take_role.side_effect = Failure(403, 50013)
    new = server.add_role(31)
    await server.admin().run(settings.configure, champion_role=new)
    await server.wait_until("2026-03-02 12:01")
    assert server.holders(new) == [1]
    for moment in MARCH_CLOSES, "2026-04-01 00:11":
        await server.wait_until(moment)
    assert 2 in server.holders(new)


@pytest.mark.parametrize("was_down", [False, True])
async def test_a_leader_who_has_left_is_not_crowned_and_is_ranked_again_on_returning(
    kit, boards, server, role, fake_context, time, was_down
):
    await kit.service.run(leaders.owe_call, Place(SERVER), time.now)
    if not was_down:
        await server.wait_until("2026-03-31 23:00")
    server.has_left.add(2)
    for moment in "00:00", "00:10", "00:11", "00:12", "00:13":
        await server.wait_until(f"2026-04-0{1 + was_down} {moment}")
    assert await kit.service.run(seasons.titles, Place(SERVER), 1, time.now) == [MARCH, FEBRUARY]
    assert await kit.service.run(people.unranked_ids, SERVER) == [2]
    assert not await kit.service.run(people.unranked_by_admins, SERVER)
    await fake_context(2).run(RecordsCog(kit, boards).show_stats)
    assert not await kit.service.run(people.unranked_ids, SERVER)


@pytest.mark.parametrize("answer", [Failure(503), Failure(403, 50001), Failure(404, 10004)])
async def test_any_other_answer_unranks_nobody(kit, server, role, time, answer):
    kit.api.member.side_effect = answer
    await kit.service.run(leaders.owe_call, Place(SERVER), time.now)
    await server.wait_until("2026-03-03 12:00")
    assert kit.api.member.called and not await kit.service.run(people.unranked_ids, SERVER)
