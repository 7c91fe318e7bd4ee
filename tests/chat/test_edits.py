"""Edits that hang, fail or are refused."""

import threading
from unittest.mock import AsyncMock, Mock

import pytest

from bot.chat.failures import UNKNOWN_INTERACTION, Failure
from bot.chat.message import LiveMessage, WriteResult
from bot.chat.tasks import Tasks
from bot.core.screen import Frame, Version, note
from tests.support.payloads import GUILD_ID, Place
from tests.support.process import eventually

FIELD_ERRORS = {"attachments": {"_errors": [{"code": "BAD_PICTURE", "message": "No."}]}}


async def test_a_hung_edit_is_given_up_and_sent_again(stage, standin, monkeypatch):
    table = await stage.duel()
    monkeypatch.setattr("bot.chat.watch.DEADLINE", 0.3)
    standin.hang("messages")
    await stage.press(1, table, "Stand")
    assert "Your turn" in stage.private(2)[0].text and "Waiting" in stage.private(1)[0].text


async def test_a_hung_edit_holds_up_neither_its_game_nor_other_clocks(stage, standin):
    table = await stage.duel()
    invitation = (await stage.command(3, "duel", Place.server(GUILD_ID, 31))).message
    held = standin.hang("messages", times=2)
    await stage.press(1, table, "Stand", wait=False)
    await eventually(lambda: not standin.faults and "user2 to play" in table.text)
    await stage.press(2, table, "Stand", wait=False)
    await eventually(lambda: "draw" in table.text)
    await stage.pass_time(305, wait=False)
    await eventually(lambda: stage.bot.tick() or "lapsed" in invitation.text)
    held.release()
    await stage.idle()
    assert all("draw" in stage.private(user_id)[0].text for user_id in (1, 2))


async def test_eighty_hung_uploads_stop_no_other_picture(stage, standin, monkeypatch):
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    held = standin.hang("messages", times=80)
    for user_id in range(100, 180):
        await stage.command(user_id, "solitaire", wait=False)
    await eventually(lambda: not standin.faults)
    assert (await standin.command(1, "solitaire")).message["attachments"]
    held.release()
    await stage.idle()


async def test_a_panel_outlives_resets_and_only_a_dead_token_is_dropped(stage, standin):
    table = await stage.duel()
    standin.reset("messages", times=6)
    await stage.press(1, table, "Hit")
    [panel] = stage.private(2)
    assert "Your turn" in panel.text
    standin.expire_tokens()
    await stage.press(2, panel, "Hit")
    refused = {entry.path.split("/")[4] for entry in standin.log if entry.code == 50027}
    standin.log.clear()
    await stage.press(1, table, "Stand")
    assert refused and not any(map(stage.requests, refused)) and "Your turn" in panel.text


async def test_an_edit_through_the_channel_says_whom_it_may_ping(stage, standin):
    invitation = (await stage.command(1, "duel")).message
    standin.expire_tokens()
    await stage.pass_time(305)
    [edit] = stage.requests("/channels/")
    assert "lapsed" in invitation.text
    assert edit.body["allowed_mentions"] == {"parse": [], "users": [], "roles": []}


@pytest.mark.parametrize("is_deferred", [False, True])
async def test_a_refused_picture_becomes_text_and_its_detail_is_logged(
    stage, standin, complaints, monkeypatch, is_deferred
):
    if is_deferred:
        monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    standin.fail("messages" if is_deferred else "callback", 400, code=50035, errors=FIELD_ERRORS)
    board = await stage.command(1, "solitaire")
    assert "Row 1: " in board.text and "01" in board.buttons
    [complaint] = complaints.take()
    assert "In attachments: No." in complaint


def refuse_the_next_redraw(standin):
    """As AutoMod does: the first answer, and the edit after the deferral."""
    standin.fail("callback", 400, code=200000)
    standin.fail("messages", 400, code=200000)


async def test_a_result_that_cannot_be_shown_is_in_the_history(stage, standin, complaints):
    board = (await stage.command(1, "solitaire")).message
    await stage.fill(1, board, range(1, 16))
    refuse_the_next_redraw(standin)
    assert "/history" in (await stage.press(1, board, "16")).text
    [game] = await stage.stored("solitaires")
    assert str(game["score"]) in str((await stage.command(1, "history")).message["components"])
    await stage.press(1, board, "16")
    assert "Play again" in board.buttons and len(complaints.take()) == 1


async def test_a_slow_coach_holds_up_neither_the_result_nor_other_moves(stage, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr("bot.features.solitaire.boards.COACH_WAIT", 0)
    monkeypatch.setattr("bot.coach.reviews.par", lambda _: release.wait(60) and 0)
    board, other = [(await stage.command(user_id, "solitaire")).message for user_id in (1, 2)]
    await stage.fill(1, board, range(1, 16))
    await stage.press(1, board, "16", wait=False)
    await stage.press(2, other, "01", wait=False)
    await eventually(lambda: "Review" in board.buttons and "01" not in other.buttons)
    assert "· par" not in board.text
    release.set()
    await stage.idle()
    assert "· par 0" in board.text


async def test_a_replaced_panel_is_deleted_only_after_the_edit_on_its_way(stage, standin):
    table = await stage.duel()
    [old] = stage.private(2)
    held = standin.hang(f"messages/{old['id']}")
    await stage.press(1, table, "Stand", wait=False)
    await eventually(lambda: not standin.faults)
    await stage.press(2, table, "My hand", wait=False)
    await eventually(lambda: any(panel is not old for panel in stage.private(2)))
    await standin.command(3, "help")  # A deletion that did not wait has been sent by now.
    held.release()
    await stage.idle()
    [panel] = stage.private(2)
    assert panel is not old and "Your turn" in panel.text
    assert not [entry for entry in standin.log if (entry.status or 0) >= 400]


async def test_the_token_that_worked_is_kept_however_many_fail_after_it():
    def route(**options):
        made = Mock(is_open=True, write=AsyncMock(**options))
        made.close = lambda failure: made.configure_mock(is_open=False)
        return made

    tasks, proven = Tasks(), route()
    message = LiveMessage(tasks, 1)
    message.note_sent(None, by=proven)
    press = Mock(began_with_a_message=True, token=Mock(is_alive=False))
    result = message.answer(press, Frame(Version(1), lambda: note("New")))
    for _ in range(5):
        message.add_token(route(side_effect=Failure(404, UNKNOWN_INTERACTION)))
    assert await result is WriteResult.SHOWN and proven.write.await_count == 1
