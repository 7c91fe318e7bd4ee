"""Discord applies a request and its reply is lost. The bot carries on, once."""

import asyncio

import aiohttp
import pytest

from bot.chat.api import Token
from bot.chat.failures import Failure
from bot.core.screen import note
from tests.support.payloads import LOADING, Place, User

either_way = pytest.mark.parametrize("how", ["reset", "502"])


@either_way
async def test_a_duel_gets_one_table_one_ping_and_a_panel_each(stage, standin, how):
    standin.lose_reply("callback", how)
    table = (await stage.command(1, "duel", opponent=User(2))).message
    assert [duel["message_id"] for duel in await stage.stored("duels")] == [int(table["id"])]
    standin.lose_reply("callback", how)
    await stage.press(2, table, "Accept")
    assert stage.public() == [table] and table["pinged"] == [2]
    [first], [second] = stage.private(1), stage.private(2)
    assert "Your turn" in first.text and "Waiting" in second.text


async def test_a_deferral_does_not_leave_the_command_thinking(stage, standin):
    standin.fail("callback", 502)
    standin.lose_reply("callback")
    await stage.command(1, "daily")
    [board] = standin.messages.values()
    assert not board["flags"] & LOADING and board["owner"] == 1 and "01" in board.buttons


async def test_a_move_is_played_once(stage, standin):
    board = (await stage.command(1, "solitaire")).message
    standin.lose_reply("callback")
    standin.lose_reply("messages", "502")
    await stage.press(1, board, "01")
    assert [game["moves"] for game in await stage.stored("solitaires")] == ["1"]
    assert list(standin.messages.values()) == [board] and "01" not in board.buttons


@pytest.mark.parametrize(
    ("game", "label", "used"),
    [("daily", "Share", "Shared ✓"), ("solitaire", "Challenge friends", "Challenge posted ✓")],
)
async def test_a_card_is_posted_once_and_its_button_looks_used(stage, standin, game, label, used):
    result = await stage.play(1, game)
    before, earlier = result.copy(), stage.public()
    standin.lose_reply("callback")
    card = (await stage.press(1, result, label)).message
    await stage.press(1, before, label)
    assert stage.public() == [*earlier, card]
    assert used in str(result["components"]) and label not in result.buttons


async def test_a_challenge_card_still_lists_the_scores_as_they_come(stage, standin):
    result = await stage.play(1, "solitaire")
    standin.lose_reply("callback", "502")
    card = (await stage.press(1, result, "Challenge friends")).message
    standin.lose_reply("callback")
    await stage.press(2, card, "Play these cards")
    [board] = stage.private(2)
    standin.lose_reply("messages")
    await stage.fill(2, board)
    await stage.pass_time(5)
    assert "user2" in card.text and not standin.faults


async def test_a_party_gets_one_message_and_a_board_each(stage, standin):
    standin.lose_reply("callback")
    message = (await stage.command(1, "party")).message
    for user_id, label in (2, "Join"), (1, "Start"):
        standin.lose_reply("callback", "502")
        await stage.press(user_id, message, label)
    [party] = await stage.stored("contests")
    assert party["message_id"] == int(message["id"]) and stage.public() == [message]
    assert [len(stage.private(user_id)) for user_id in (1, 2)] == [1, 1]
    assert len(await stage.stored("solitaires")) == 2


async def test_a_panel_is_sent_again_and_pressing_the_orphan_removes_it(stage, standin):
    table = (await stage.command(1, "duel")).message
    [first_token] = standin.exchanges
    standin.lose_reply(f"{first_token}$", method="POST")
    await stage.press(2, table, "Accept")
    orphan, panel = stage.private(1)
    await stage.press(1, orphan, "Stand")
    assert stage.private(1) == [panel] and "Waiting" in panel.text


@pytest.mark.parametrize("place", [Place.server(), Place.group_dm()], ids=["channel", "token"])
async def test_a_ping_in_doubt_is_posted_once(stage, standin, place):
    table = (await stage.command(1, "duel", place)).message
    await stage.pass_time(30)
    held = standin.hang("callback")
    accept = await stage.press(2, table, "Accept", wait=False)
    await held.caught.wait()
    standin.lose_reply(f"{accept.token}$|/channels/", method="POST", times=2)  # And the panel.
    held.release()
    await stage.idle()
    assert [message["pinged"] for message in stage.public()] == [[], [1]] and not standin.faults


@pytest.mark.parametrize("has_arrived", [True, False])
async def test_a_card_whose_post_is_in_doubt_works_or_can_be_posted_again(
    stage, standin, complaints, monkeypatch, has_arrived
):
    result = await stage.play(1, "solitaire")
    if has_arrived:
        standin.lose_reply("webhooks", method="POST")
    else:
        standin.reset("webhooks", method="POST")
    with monkeypatch.context() as patch:
        patch.setattr("bot.chat.reply.DEFER_AFTER", 0)  # So the card is a follow-up.
        await stage.press(1, result, "Challenge friends")
    assert "didn't confirm" in stage.private(1)[0].text and len(complaints.take()) == 1
    await stage.pass_time(20)
    if not has_arrived:
        await stage.press(1, result, "Challenge friends")
    _, card = stage.public()
    await stage.press(2, card, "Play these cards")
    assert "01" in stage.private(2)[0].buttons


@pytest.mark.parametrize("errno", [54, 10054], ids=["macOS", "Windows"])
async def test_a_post_is_not_repeated_after_a_reset_on_any_system(stage, monkeypatch, errno):
    start, resets = aiohttp.ClientResponse.start, [errno]
    token = Token.of((await asyncio.gather(stage.bot.wait_for("interaction"), help_(stage)))[0])

    async def reset_once(response, connection):
        await start(response, connection)
        if resets:
            raise aiohttp.ClientOSError(resets.pop(), "Connection reset by peer")

    monkeypatch.setattr(aiohttp.ClientResponse, "start", reset_once)
    with pytest.raises(Failure):
        await stage.bot.api.follow_up(token, note("Once."), private=False)
    assert len(stage.public()) == 1


async def help_(stage):
    await stage.command(1, "help")
