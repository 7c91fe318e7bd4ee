"""`blackjack doctor --channel`, against the stand-in."""

import asyncio

import pytest

from bot.cli import main
from bot.language import ENGLISH
from bot.screens.samples import samples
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
    monkeypatch.setattr("bot.transport.wire._BOT_REQUESTS_A_SECOND", 10_000)

    async def doctor():
        status = await asyncio.to_thread(main, ["doctor", "--channel", str(CHANNEL_ID)])
        lines = capsys.readouterr().out.splitlines()[1:-1]
        assert TOKEN not in "".join(lines)
        return status, [line for line in lines if not line.startswith("ok")]

    return doctor


async def test_every_screen_is_posted_edited_and_deleted_despite_lost_replies(doctor, standin):
    for method in "POST", "PATCH", "DELETE":
        standin.lose_reply("/channels/", method=method)
    assert await doctor() == (0, [])
    assert len(standin.history) == len(samples(ENGLISH))
    assert all(len(copies) > 1 and not copies[0]["pinged"] for copies in standin.history.values())


async def test_a_refusal_shows_its_field_errors_and_leaves_nothing_behind(doctor, standin):
    standin.fail("/channels/", 400, method="PATCH", times=2, code=50035, errors=FIELD_ERRORS)
    status, lines = await doctor()
    assert status == 1 and lines and all("TOO_WIDE" in line for line in lines)
    assert len(standin.history) == len(samples(ENGLISH))


async def test_a_channel_out_of_reach_is_said_once(doctor, standin):
    standin.fail("/channels/", 403, code=50001)
    status, [line] = await doctor()
    assert status == 1 and "View Channel" in line
