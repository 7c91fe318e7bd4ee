"""Empty buckets, blocks, and the traps in how discord.py waits and repeats."""

import asyncio
from time import monotonic, sleep

import pytest

from bot.chat.failures import Failure, within
from bot.core.screen import Version, note
from tests.support import wire
from tests.support.payloads import CHANNEL_ID
from tests.support.process import eventually


@pytest.mark.parametrize("route", ["/webhooks/", "/channels/"])
async def test_a_message_waits_for_its_bucket_and_ends_on_the_newest_frame(stage, standin, route):
    board = (await stage.command(1, "solitaire")).message
    await stage.press(1, board, "01")
    if route == "/channels/":
        standin.expire_tokens()
    standin.limit(1, seconds=0.3)
    show, newer = stage.bot.kit.show, int(board["id"]) * 2
    show.amend(int(board["id"]), note("frame 0"), Version(newer))
    await eventually(lambda: board.text == "frame 0")
    for number in range(1, 6):
        show.amend(int(board["id"]), note(f"frame {number}"), Version(newer, number))
        await asyncio.sleep(0)
    await stage.idle()
    assert board.text == "frame 5" and len(standin.history[board["id"]]) <= 5
    assert {entry.status for entry in stage.requests(route)} == {200}


async def test_a_busy_moment_lets_no_burst_past_the_global_limit(stage, monkeypatch):
    monkeypatch.setattr("bot.chat.watch._BOT_REQUESTS_A_SECOND", 40)
    posts = (stage.bot.api.post_in_channel(number, note("a"), "1") for number in range(100, 112))
    queued = asyncio.gather(*posts)
    await asyncio.sleep(0)
    sleep(12 / 40)  # The event loop is busy until every turn would have come.
    free_at = monotonic()
    await queued
    assert monotonic() - free_at >= 10 / 40


async def test_blocked_first_answers_pause_everything_until_a_probe_gets_through(
    stage, standin, complaints, caplog
):
    board, rest = (await stage.command(1, "solitaire")).message, stage.bot.api
    standin.ban(3600)
    await stage.command(2, "help", wait=False)
    await eventually(lambda: rest.is_paused)
    await stage.press(1, board, "01")
    await stage.pass_time(125)
    assert rest.is_paused and len(standin.invalid) == 3  # The first refusal, and two probes.
    assert [game["moves"] for game in await stage.stored("solitaires")] == [""]
    [line] = complaints.take()
    assert "blocked this address" in line
    standin.ban(0)
    await stage.pass_time(60)
    await stage.press(1, board, "02")
    assert "02" not in board.buttons and "takes requests again" in caplog.text


async def test_one_blocked_route_pauses_alone(stage, standin, complaints):
    rest = stage.bot.api
    standin.ban(3600, "/channels/")
    for _ in range(5):
        with pytest.raises(Failure):
            await rest.post_in_channel(CHANNEL_ID, note("a"), "1")
    assert len(standin.invalid) == 1 and not rest.is_paused and len(complaints.take()) == 1
    assert "01" in (await stage.command(1, "solitaire")).buttons
    standin.ban(0)
    stage.now += 60
    assert await rest.post_in_channel(CHANNEL_ID, note("a"), "1")


async def test_a_block_that_names_no_time_is_a_pause_once_it_persists(stage, standin, complaints):
    standin.fail("users/", 429, html=True, times=100)
    for _ in range(20):
        with pytest.raises(Failure):
            await stage.bot.api.probe()
    assert len(standin.invalid) == 4 and len(complaints.take()) == 1


class GlobalLimit:
    async def run(self, apply):
        return wire.reply({"retry_after": 0.3, "global": True}, 429)


async def test_giving_up_during_a_global_limit_does_not_wedge_the_library(
    stage, standin, complaints
):
    standin._plan("gateway/bot", None, 1, GlobalLimit())
    with pytest.raises(TimeoutError):
        await within(0.1, stage.bot.fetch_session_start_limits())
    async with asyncio.timeout(30):
        assert await stage.bot.tree.sync()
    assert all("rate limit" in line for line in complaints.take())


async def test_the_library_does_not_repeat_our_post_after_a_5xx(stage, standin):
    standin.lose_reply("/channels/", "502")
    with pytest.raises(Failure, match="502"):
        await stage.bot.api.post_in_channel(CHANNEL_ID, note("a"), "1")
    assert len(stage.requests("/channels/")) == 1


async def test_a_deferral_that_hangs_is_tried_again_inside_the_window(stage, standin, monkeypatch):
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    monkeypatch.setattr("bot.chat.first_answer.WINDOW", 3)
    hang = standin.hang("callback")
    exchange = await stage.command(1, "solitaire")
    assert hang.caught.is_set() and "01" in exchange.buttons
