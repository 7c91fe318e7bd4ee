"""Roles and channels, by the rules that Discord's docs give."""

import pytest

from bot.transport.access import Channel, Role
from bot.transport.failures import UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE, Failure
from bot.transport.screen import Pings, Screen
from tests.support import payloads
from tests.support.payloads import BOT_ID, BOT_POSITION, CHANNEL_ID, GUILD_ID, Place


async def code_of(request):
    with pytest.raises(Failure) as refused:
        await request
    return refused.value.code


async def test_a_role_is_given_and_taken(stage, standin):
    rest, role = stage.bot.rest, standin.add_role(position=2)
    assert Role(role.id, position=2) in map(Role.read, (await rest.server(GUILD_ID))["roles"])
    await rest.give_role(GUILD_ID, 1, role.id)
    assert (await rest.member(GUILD_ID, 1))["roles"] == [str(role.id)]
    await rest.take_role(GUILD_ID, 1, role.id)
    assert not standin.roles_of(1)
    assert (await rest.member(GUILD_ID, BOT_ID))["roles"] == [str(payloads.bot_role_id(GUILD_ID))]


async def test_each_refusal_can_be_told_from_the_others(stage, standin):
    rest, low = stage.bot.rest, standin.add_role().id
    high = standin.add_role(position=BOT_POSITION + 1).id
    standin.leave(2)
    standin.delete_channel(31)
    assert await code_of(rest.give_role(GUILD_ID, 1, high)) == 50013
    assert await code_of(rest.give_role(GUILD_ID, 2, low)) == UNKNOWN_MEMBER
    assert await code_of(rest.take_role(GUILD_ID, 1, 5)) == UNKNOWN_ROLE
    assert await code_of(rest.channel(31)) == UNKNOWN_CHANNEL
    assert Channel.read(await rest.channel(CHANNEL_ID)) == Channel()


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
    posted = await stage.bot.rest.post_in_channel(CHANNEL_ID, screen, "1")
    assert standin.messages[str(posted)]["pinged"] == [f"&{role}"] * (mentionable or may_ping_all)


async def test_too_many_pings_are_refused_by_name(stage):
    with pytest.raises(Failure, match=r"allowed_mentions\.users"):
        await stage.bot.rest.post_in_channel(
            CHANNEL_ID, Screen(["a"], pings=Pings(range(101))), "1"
        )
