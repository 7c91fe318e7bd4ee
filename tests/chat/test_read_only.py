"""A member who may not send messages in a channel makes the bot post nothing there."""

import pytest

from tests.support import payloads
from tests.support.payloads import BOT_ID, THREAD, Place, User

READER = 3


@pytest.fixture(autouse=True)
def read_only(standin):
    standin.permissions[READER] = payloads.VIEW_CHANNEL


async def test_they_play_in_private_and_are_told_why_they_cannot_post(stage):
    daily = await stage.play(READER, "daily")
    free = (await stage.press(READER, daily, "Another game")).message
    await stage.fill(READER, free)
    for message, label in (daily, "Share"), (free, "Challenge friends"):
        assert "can't send messages" in (await stage.press(READER, message, label)).text
    for name, options in ("duel", {}), ("party", {}), ("solitaire", {"against": User(1)}):
        assert "can't send messages" in (await stage.command(READER, name, **options)).text
    for name in "solitaire", "stats", "leaderboard":
        assert (await stage.command(READER, name, private=False)).message.is_private
    assert "Hit" in (await stage.command(READER, "duel", opponent=User(BOT_ID))).buttons
    await stage.pass_time(10)
    assert not stage.public()


async def test_they_can_join_what_others_began(stage):
    await stage.party([1, READER])
    assert "01" in stage.private(READER)[-1].buttons


async def test_a_thread_has_a_permission_of_its_own(stage, standin):
    standin.permissions[READER] |= payloads.SEND_IN_THREADS
    thread = Place.server(channel_id=77, channel_type=THREAD)
    assert not (await stage.command(READER, "solitaire", thread)).message.is_private
