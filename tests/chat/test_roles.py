"""Roles and channels, by the rules that Discord's docs give."""

import pytest

from bot.chat.failures import UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE, Failure
from bot.core.screen import Pings, Screen
from tests.support import payloads
from tests.support.messages import walk
from tests.support.payloads import BOT_POSITION, CHANNEL_ID, GUILD_ID, Place


async def code_of(request):
    with pytest.raises(Failure) as refused:
        await request
    return refused.value.code


async def test_a_role_is_given_and_taken(stage, standin):
    api, role = stage.bot.api, standin.add_role(position=2)
    member = await api.member(stage.bot.get_guild(GUILD_ID), 1)
    await api.give_role(member, role.id)
    assert standin.roles_of(1) == {role.id}
    await api.take_role(member, role.id)
    assert not standin.roles_of(1)


async def test_each_refusal_can_be_told_from_the_others(stage, standin):
    api, server = stage.bot.api, stage.bot.get_guild(GUILD_ID)
    high, member = standin.add_role(position=BOT_POSITION + 1).id, await api.member(server, 1)
    standin.leave(2)
    standin.delete_channel(31)
    assert await code_of(api.give_role(member, high)) == 50013
    assert await code_of(api.member(server, 2)) == UNKNOWN_MEMBER
    assert await code_of(api.take_role(member, 5)) == UNKNOWN_ROLE
    assert await code_of(api.channel(server, 31)) == UNKNOWN_CHANNEL


@pytest.mark.parametrize(
    ("mentionable", "may_ping_all"), [(False, False), (True, False), (False, True)]
)
async def test_a_role_is_pinged_only_where_that_is_allowed(
    stage, standin, mentionable, may_ping_all
):
    role = standin.add_role(mentionable=mentionable).id
    permissions = payloads.TO_CHAT | may_ping_all * payloads.MENTION_EVERYONE
    standin.channels.places[CHANNEL_ID] = Place.server(app_permissions=permissions)
    screen = Screen([f"<@&{role}> @everyone"], pings=Pings(roles=[role]))
    posted = await stage.bot.api.post_in_channel(CHANNEL_ID, screen, "1")
    assert standin.messages[str(posted)]["pinged"] == [f"&{role}"] * (mentionable or may_ping_all)


async def test_too_many_pings_are_refused_by_name(stage):
    with pytest.raises(Failure, match=r"allowed_mentions\.users"):
        await stage.bot.api.post_in_channel(CHANNEL_ID, Screen(["a"], pings=Pings(range(101))), "1")


async def test_a_double_tap_creates_one_role_with_no_powers(stage, standin):
    panel = (await stage.command(9, "settings", first_to=1)).message
    seen, before = panel.copy(), set(standin.roles())
    await stage.press(9, seen, "Create a role", wait=False)
    await stage.press(9, seen, "Create a role")
    [created] = set(standin.roles()) - before
    assert standin.roles()[created]["permissions"] == "0" and "⚠️" not in panel.text
    assert (await stage.stored("champion_roles"))[0]["role_id"] == created


async def test_a_picker_has_a_new_id_at_each_redraw_and_each_works(stage, standin):
    def picker_id():
        return next(p["custom_id"] for p in walk(panel["components"]) if p["type"] == 6)

    panel = (await stage.command(9, "settings", first_to=1)).message
    role, first_id = standin.add_role(position=20), picker_id()
    await standin.pick(9, panel, first_id, role)
    assert "Not saved" in panel.text and picker_id() != first_id
    standin.roles()[role.id]["position"] = 1
    await standin.pick(9, panel, picker_id(), role)
    assert "✅ Saved" in panel.text
