"""An interaction's one first answer: refused, late, or too late."""

import pytest

from bot.chat.failures import Failure
from tests.support.exchange import DEFERRED_UPDATE, THINKING
from tests.support.payloads import BOT_ID, LOADING, User
from tests.support.process import eventually
from tests.support.stage import LONG


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 502, "times": 2},
        {"status": 429, "retry_after": 3600},
        {"status": 429, "html": True, "times": 2},
    ],
)
async def test_a_refused_answer_gives_way_to_a_deferral(stage, standin, monkeypatch, fault):
    board = (await stage.command(1, "solitaire")).message
    monkeypatch.setattr("bot.chat.first_answer._LAST_CALL", 0)
    standin.fail("callback", **fault)
    press = await stage.press(1, board, "01")
    assert press.kind == DEFERRED_UPDATE and "01" not in board.buttons


async def test_a_hung_answer_gives_way_to_a_deferral(stage, standin, monkeypatch):
    monkeypatch.setattr("bot.chat.first_answer._LAST_CALL", 0)
    standin.hang("callback")
    command = await stage.command(1, "solitaire")
    assert command.kind == THINKING and "01" in command.buttons


@pytest.mark.parametrize("has_landed", [True, False])
async def test_an_unconfirmed_answer_is_looked_for_when_its_retry_is_too_late(
    stage, standin, monkeypatch, has_landed
):
    monkeypatch.setattr("bot.chat.first_answer._LAST_CALL", 0)
    monkeypatch.setattr("bot.chat.first_answer.WINDOW", 0)
    (standin.delay_reply if has_landed else standin.hang)("callback")
    standin.fail("callback", 404, code=10062)
    command = await stage.command(1, "duel")
    duels = await stage.stored("duels")
    assert [str(duel["message_id"]) for duel in duels] == list(standin.messages)
    assert len(duels) == has_landed
    if has_landed:
        await stage.press(2, command.message, "Accept")
        assert "Stand" in command.buttons


async def test_a_press_behind_a_hung_edit_is_still_answered(stage, standin, monkeypatch):
    table = await stage.duel()
    [panel] = stage.private(2)
    held = standin.hang("messages", times=2)
    await stage.press(1, table, "Stand", wait=False)
    await held.caught.wait()
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0.05)
    press = await stage.press(2, panel, "Resign", wait=False)
    await stage.answered()
    assert press.kind is not None
    held.release()
    await stage.idle()
    await stage.press(2, panel, "No, keep playing")
    assert "Your turn" in panel.text


async def test_an_expired_interaction_is_never_used_again(stage, standin):
    table = (await stage.command(1, "duel")).message
    standin.deadline = LONG
    late = await stage.press(2, table, "Accept", age=2 * LONG)
    await stage.press(1, table, "Stand")
    assert len(stage.requests(late.token)) == 1 and "user2 to play" in table.text


@pytest.mark.parametrize(
    ("name", "options", "table"),
    [("duel", {"opponent": User(BOT_ID)}, "duels"), ("party", {}, "contests")],
)
async def test_an_expired_command_leaves_no_shared_game(stage, standin, name, options, table):
    standin.deadline = LONG
    await stage.command(1, name, age=2 * LONG, **options)
    assert await stage.stored(table) == []
    await stage.pass_time(200)
    assert not standin.messages and await stage.stored("records") == []


async def test_an_expired_start_still_gets_the_host_a_board(stage, standin):
    message = (await stage.command(1, "party")).message
    standin.deadline = LONG
    await stage.press(1, message, "Start", age=2 * LONG)
    [board] = stage.private(1)
    assert "01" in board.buttons and "My board" in message.buttons


async def test_an_expired_request_for_a_new_panel_leaves_the_old_one(stage, standin):
    table = await stage.duel()
    [panel] = stage.private(2)
    standin.deadline = LONG
    await stage.press(2, table, "My hand", age=2 * LONG)
    await stage.command(2, "duel", opponent=User(1), age=2 * LONG)
    await stage.press(1, table, "Stand")
    assert stage.private(2) == [panel] and "Your turn" in panel.text


async def test_a_deferred_private_answer_is_not_shown_in_a_public_placeholder(
    stage, standin, monkeypatch
):
    await stage.duel()
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    command = await stage.command(1, "duel", opponent=User(2))
    [panel] = stage.private(1)
    assert "Your turn" in panel.text and command.original["id"] not in standin.messages
    assert not any("Score" in copy.text for copy in standin.history[command.original["id"]])


async def test_a_command_overtaken_by_its_repeat_is_not_left_thinking(stage, standin, monkeypatch):
    table = await stage.duel()
    held = standin.hang("messages", times=2)
    await stage.press(1, table, "Stand", wait=False)
    await eventually(lambda: not standin.faults)
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    for _ in range(2):
        await stage.command(2, "duel", opponent=User(1), wait=False)
    await stage.answered()
    await stage.stored("duels")  # It queues behind both commands.
    held.release()
    await stage.idle()
    assert not any(message["flags"] & LOADING for message in standin.messages.values())
    assert len(stage.private(2)) == 1


async def test_the_board_catches_up_whatever_discord_does(stage, standin):
    board = (await stage.command(1, "solitaire")).message
    faults = [
        {"status": 502},
        {"status": 429},
        {"status": 429, "html": True},
        {"status": 429, "html": True, "times": 3},
        {"status": 400, "code": 400001},
        {"status": 413, "code": 40005},
        {"status": 400, "code": 50045},
        {"status": 400, "code": 50046},
        {"status": 400, "code": 20009},
    ]
    for slot, fault in enumerate(faults, 1):
        standin.fail("callback", **fault)
        await stage.fill(1, board, [slot])
        assert f"{slot:02}" not in board.buttons and ("Row 1: " in board.text) == ("code" in fault)
    await standin.gateway.drop()
    await stage.press(1, board, "16")
    assert "16" not in board.buttons and len(standin.gateway.sessions) == 1


async def test_a_late_press_is_shown_through_the_channel(stage, standin):
    standin.read_for(600)
    board = (await stage.command(1, "solitaire")).message
    standin.expire_tokens()
    standin.deadline = LONG
    press = await stage.press(1, board, "01", age=2 * LONG)
    assert press.kind is None and "01" not in board.buttons and stage.requests("/channels/")


async def test_a_request_after_the_bot_has_closed_is_a_failure_and_no_crash(stage):
    api = stage.bot.api
    await stage.restart()
    with pytest.raises(Failure):
        await api.probe()
