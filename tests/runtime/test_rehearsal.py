"""`blackjack doctor`'s commands and `--channel`, against the stand-in."""

import asyncio
import re

import pytest

from bot.cli import main
from bot.runtime.rehearsal import layouts
from tests.samples.made_up import PARTS
from tests.support.payloads import CHANNEL_ID
from tests.support.process import TOKEN
from tests.support.stage import redirect
from tests.support.standin import StandIn

FIELD_ERRORS = {"components": {"0": {"_errors": [{"code": "TOO_WIDE", "message": "Too wide."}]}}}


@pytest.fixture
async def standin(portal, monkeypatch):
    """The portal's clean settings, with the whole stand-in in its place."""
    async with StandIn() as standin:
        redirect(monkeypatch, standin)
        yield standin
    assert not standin.messages and not standin.gateway.sessions


@pytest.fixture
def doctor(standin, capsys, monkeypatch):
    """Runs the command, and gives its status and the lines that are not ok."""
    monkeypatch.setattr("bot.runtime.logs.start", lambda _: None)
    monkeypatch.setattr("bot.chat.watch._BOT_REQUESTS_A_SECOND", 10_000)
    monkeypatch.setattr("bot.chat.failures._FIRST_PAUSE", 0.01)

    async def doctor(options=("--channel", str(CHANNEL_ID))):
        status = await asyncio.to_thread(main, ["doctor", *options])
        lines = capsys.readouterr().out.splitlines()[1:-1]
        assert TOKEN not in "".join(lines)
        return status, [line for line in lines if not line.startswith("ok")]

    return doctor


async def test_each_screen_is_posted_edited_and_deleted_despite_lost_replies(doctor, standin):
    for method in "POST", "PATCH", "DELETE":
        standin.lose_reply("/channels/", method=method)
    assert await doctor() == (0, [])
    assert len(standin.history) == len(layouts(PARTS))
    assert all(len(copies) > 1 and not copies[0]["pinged"] for copies in standin.history.values())


async def test_the_channels_rate_limit_is_never_met(doctor, standin):
    standin.limit(2, seconds=0.15)
    assert await doctor() == (0, [])
    assert not standin.invalid and len(standin.history) == len(layouts(PARTS))


async def test_a_message_that_cannot_be_deleted_is_the_last(doctor, standin):
    standin.fail("/channels/", 400, method="DELETE", code=50109)
    status, [line] = await doctor()
    assert status == 1 and "could not be deleted" in line and "50109" in line
    [left] = standin.messages.values()
    standin.delete(left)


async def test_a_ban_ends_the_rehearsal(doctor, standin):
    standin.ban(600, path="/channels/")
    status, [line] = await doctor()
    assert status == 1 and "blocked this address" in line and len(standin.invalid) == 1


async def test_a_refused_sync_names_the_field(doctor, standin):
    errors = {"0": {"options": {"0": {"description": FIELD_ERRORS["components"]["0"]}}}}
    standin.fail("commands", 400, method="PUT", code=50035, errors=errors)
    status, [line] = await doctor(())
    assert status == 1 and re.search(
        r"In command '\w+'.*In parameter '\w+'.*description: Too wide", line
    )


async def test_a_running_bots_commands_are_left_alone(doctor, standin):
    assert await doctor(()) == await doctor(()) == (0, [])
    del standin.registered[0]
    status, [line] = await doctor(())
    assert status == 0 and f"Discord lacks {standin.synced[0]['name']}." in line
    assert sum(entry.method == "PUT" for entry in standin.log) == 1


async def test_a_refusal_shows_its_field_errors_and_leaves_nothing_behind(doctor, standin):
    standin.fail("/channels/", 400, method="PATCH", times=2, code=50035, errors=FIELD_ERRORS)
    status, lines = await doctor()
    assert status == 1 and lines and all("components.0: Too wide" in line for line in lines)
    assert len(standin.history) == len(layouts(PARTS))


async def test_a_channel_out_of_reach_is_said_once(doctor, standin):
    standin.fail("/channels/", 403, code=50001)
    status, [line] = await doctor()
    assert status == 1 and "View Channel" in line
