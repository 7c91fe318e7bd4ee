"""Answers that cannot be ready in time."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot.coach import reviews
from bot.service import Unavailable, solitaire
from bot.ui import boards
from bot.ui.reply import Reply
from tests.support.games import SCORE, everything


async def test_a_slow_coach_holds_up_neither_the_result_nor_other_moves(
    sqlite_service, known_deck, monkeypatch
):
    shown, release = [], threading.Event()
    monkeypatch.setattr(boards, "_PAR_WAIT", 0)
    monkeypatch.setattr(reviews, "par", lambda _: release.wait(30) and 7)
    await sqlite_service.run(solitaire.start, 1, 1, 1)
    for version in range(16):
        game = await sqlite_service.run(solitaire.place, 1, 1, version, version + 1, 0)

    async def edit(screen):
        shown.append(screen.parts[1])
        await sqlite_service.run(solitaire.start, 2, 1, 2)
        release.set()

    await boards.show(sqlite_service, SimpleNamespace(edit=edit), game)
    assert [f"{SCORE} points" in text for text in shown] == [True, True]
    assert ["Par 7." in text for text in shown] == [False, True]


@pytest.fixture
def always_late(monkeypatch):
    """Every interaction is deferred before its first answer."""
    send = Reply.send

    async def late(reply, *args, **kwargs):
        await asyncio.create_task(reply._defer())
        return await send(reply, *args, **kwargs)

    monkeypatch.setattr(Reply, "send", late)


async def test_a_deferred_command_keeps_its_audience_and_its_ping(world, always_late):
    await world.first.slash(world.channel, "solitaire")
    await world.first.slash(world.channel, "daily")
    await world.first.slash(world.channel, "duel", opponent=world.first)
    result = await world.first.slash(world.channel, "duel", opponent=world.second)
    board, challenge = world.public()
    assert "Solitaire" in board.text and "01" in board.buttons
    assert len(result.followups) == 1 and "Accept" in challenge.buttons
    assert len(world.channel.history(viewer=world.first)) == 4


async def test_a_request_that_was_given_up_on_is_not_saved_later(sqlite_service, monkeypatch):
    release = threading.Event()

    def stall(tx):
        solitaire.start(tx, 1, 1, 1)
        release.wait(30)

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr("bot.service.workers.PATIENCE", 0.05)
        await sqlite_service.run(stall)
    release.set()
    assert not (await sqlite_service.run(everything))["solitaires"]
