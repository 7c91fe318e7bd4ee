"""Roles and channels, by the rules that Discord's docs give."""

import pytest

from bot.chat.failures import UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE, Failure
from bot.core.screen import Pings, Screen
from tests.support import payloads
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
