"""Empty buckets, bans, and refusals that nobody expects."""

import asyncio
from time import monotonic, sleep
from types import SimpleNamespace

import pytest

from bot.transport.buckets import Buckets
from bot.transport.failures import Failure, Withheld
from bot.transport.requests import Endpoint, Request, Response
from bot.transport.screen import Address, Version, note
from tests.support.payloads import CHANNEL_ID, GUILD_ID
from tests.support.process import eventually
from tests.support.stage import buttons, text


@pytest.fixture
def time(monkeypatch):
    time = SimpleNamespace(now=100.0)
    monkeypatch.setattr("bot.transport.buckets.time", SimpleNamespace(monotonic=lambda: time.now))
    return time


def edit(channel=1, endpoint=Endpoint.EDIT_IN_CHANNEL):
    return Request(endpoint, {"channel": channel, "message": 1})


def told(remaining, seconds="4.5", name="edits"):
    values = {"Bucket": name, "Limit": "5", "Remaining": str(remaining), "Reset-After": seconds}
    return Response(200, {}, {f"X-RateLimit-{key}": value for key, value in values.items()})


def test_an_empty_bucket_holds_up_only_its_own_endpoint_and_channel(time):
    buckets = Buckets()
    buckets.note(edit(), told(0))
    others = edit(channel=2), edit(endpoint=Endpoint.DELETE_IN_CHANNEL)
    assert [buckets.take(request) for request in (edit(), *others)] == [4.5, 0, 0]
    time.now += 4.5
    assert [bool(buckets.take(edit())) for _ in range(6)] == [False] * 5 + [True]


def test_requests_in_flight_count_whatever_order_their_replies_come_in(time):
    buckets = Buckets()
    buckets.note(edit(), told(2))
    assert buckets.take(edit()) == buckets.take(edit()) == 0
    buckets.note(edit(), told(1))
    assert buckets.take(edit()) == 4.5


def test_endpoints_that_discord_names_alike_share_a_bucket(time):
    buckets, delete = Buckets(), edit(endpoint=Endpoint.DELETE_IN_CHANNEL)
    buckets.note(edit(), told(4))
    buckets.note(delete, told(0))
    assert buckets.take(edit()) == 4.5


@pytest.mark.parametrize("seconds", ["", "soon", "inf", "-1"])
def test_an_unreadable_limit_is_ignored(time, seconds):
    buckets = Buckets()
    buckets.note(edit(), told(0, seconds))
    assert buckets.take(edit()) == 0


def test_full_buckets_are_dropped_from_memory(time):
    buckets = Buckets()
    for channel in range(1, 1000):
        time.now += 1
        buckets.note(edit(channel), told(4))
    assert len(buckets._buckets) < 70


@pytest.mark.parametrize("route", ["/webhooks/", "/channels/"])
async def test_a_message_waits_for_its_bucket_and_then_shows_the_newest_frame(
    stage, standin, time, route
):
    board = (await stage.command(1, "solitaire")).message
    await stage.press(1, board, "01")
    if route == "/channels/":
        standin.expire_tokens()
    standin.limit(1, seconds=0.5)
    show, newer = stage.bot.kit.show, int(board["id"]) * 2
    show.amend(int(board["id"]), note("frame 0"), Version(newer))
    await stage.idle()
    for number in range(1, 6):
        show.amend(int(board["id"]), note(f"frame {number}"), Version(newer, number))
        await asyncio.sleep(0)
    time.now += 1
    await stage.idle()
    frames = [text(copy) for copy in standin.history[board["id"]][2:]]
    assert frames == ["frame 0", "frame 5"]
    assert {entry.status for entry in stage.requests(route)} == {200}


async def test_a_wait_that_is_too_long_is_left_to_the_caller(stage, standin):
    standin.limit(1, seconds=3600)
    await stage.bot.rest.server(GUILD_ID)
    with pytest.raises(Withheld) as withheld:
        await stage.bot.rest.server(GUILD_ID)
    assert withheld.value.retry_after > 3000 and not standin.invalid


async def test_a_busy_moment_lets_no_burst_past_the_global_limit(stage):
    queued = asyncio.gather(*(stage.bot.rest.whoami() for _ in range(12)))
    await asyncio.sleep(0)
    sleep(12 / 40)  # The event loop is busy until every turn would have come.
    free_at = monotonic()
    await queued
    assert monotonic() - free_at >= 10 / 40


async def test_a_ban_pauses_everything_and_is_explained_once(stage, standin, complaints, caplog):
    board, rest = (await stage.command(1, "solitaire")).message, stage.bot.rest
    taken_at = rest.taken_at
    standin.ban(600)
    await stage.command(2, "help", wait=False)
    await eventually(lambda: rest.is_paused)
    stage.now += 590
    await stage.press(1, board, "01", wait=False)
    await stage.command(3, "solitaire", wait=False)
    await stage.answered()
    assert rest.is_paused and rest.taken_at == taken_at and len(standin.invalid) == 1
    assert [game["moves"] for game in await stage.stored("solitaires")] == [""]
    [line] = complaints.take()
    assert "blocked this address for 600 s" in line
    standin.ban(0)
    stage.now += 11
    await stage.press(1, board, "02")
    assert "02" not in buttons(board) and rest.taken_at == int(stage.now)
    assert "takes requests again" in caplog.text


async def test_a_ban_that_gives_no_time_is_a_pause_too_once_it_persists(stage, standin, complaints):
    standin.fail("users/@me", 429, html=True, times=100)
    for _ in range(20):
        with pytest.raises(Failure):
            await stage.bot.rest.whoami()
    assert len(standin.invalid) == 5 and len(complaints.take()) == 1


@pytest.mark.parametrize(("code", "is_warned_of"), [(50109, True), (0, True), (50001, False)])
async def test_no_refused_edit_or_deletion_is_silent(
    stage, standin, complaints, caplog, code, is_warned_of
):
    rest = stage.bot.rest
    address = Address(GUILD_ID, CHANNEL_ID, await rest.post_in_channel(CHANNEL_ID, note("a"), "1"))
    standin.fail("/messages/", 400, code=code, times=2)
    for refused in rest.edit_in_channel(address, note("b")), rest.delete_in_channel(address):
        with pytest.raises(Failure):
            await refused
    assert '"edit in channel" (HTTP 400' in caplog.text and '"delete in channel"' in caplog.text
    assert len(complaints.take()) == 2 * is_warned_of
