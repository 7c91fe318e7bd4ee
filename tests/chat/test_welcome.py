"""The one message that the bot posts when it is added to a server."""

import asyncio
from datetime import UTC, datetime

import pytest

from tests.support import payloads
from tests.support.payloads import Place
from tests.support.process import eventually

NEW = 9 << 22


async def add_the_bot(stage, days_ago=0, **details):
    server = payloads.guild(NEW) | details
    del server["unavailable"]
    joined_at = datetime.fromtimestamp(stage.now - 86_400 * days_ago, UTC)
    server["members"][0]["joined_at"] = joined_at.isoformat()
    stage.standin.channels.places[payloads.channel_id_of(NEW)] = Place.server(NEW)
    stage.standin.gateway.guild_ids.append(NEW)
    joined = asyncio.ensure_future(stage.bot.wait_for("guild_join"))
    await stage.standin.gateway.announce("GUILD_CREATE", server)
    await joined
    await stage.pass_time(10)


async def test_it_is_posted_once_whatever_follows(stage, standin):
    await add_the_bot(stage)
    [welcome] = stage.public()
    assert list(welcome.buttons) == ["Play", "Learn", "Set up"] and welcome["attachments"]
    await stage.restart()
    await standin.gateway.announce("GUILD_DELETE", {"id": str(NEW)})
    await eventually(lambda: not stage.bot.get_guild(NEW))
    await add_the_bot(stage)
    assert stage.public() == [welcome]


async def test_a_server_that_had_the_bot_already_gets_none(stage):
    await add_the_bot(stage, days_ago=8)
    assert not stage.public()


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_start_welcomes_a_server_that_joined_this_week_and_never_played(
    stage, standin, has_played
):
    if has_played:
        await stage.command(1, "help")
    standin.gateway.joined_at[payloads.GUILD_ID] = datetime.fromtimestamp(stage.now, UTC)
    for _ in range(2):
        await stage.restart(down_for=2 * 86_400)
        await stage.pass_time(10)
        assert len(stage.public()) == (not has_played)


async def test_a_refused_welcome_is_tried_again(stage, standin):
    standin.fail("/channels/", 403, code=50001, method="POST")
    await add_the_bot(stage)
    await stage.pass_time(15)
    assert len(stage.public()) == 1
