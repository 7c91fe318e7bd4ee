"""Face-offs where tokens die, the bot restarts and Discord refuses."""

import pytest

from bot.chat.api import TOKEN_LIFE
from tests.support.payloads import Place, User
from tests.support.standin import SERVER

pytestmark = pytest.mark.usefixtures("known_deck")
GROUP = Place.group_dm()


async def offered(stage, place):
    return (await stage.command(1, "solitaire", place, against=User(2))).message


async def begun(stage, user_id, card):
    """A board with one card left to place."""
    await stage.press(user_id, card, "Play these cards")
    board = stage.private(user_id)[-1]
    await stage.fill(user_id, board, range(1, 16))
    await stage.pass_time(10)
    return board


async def finish(stage, user_id, board):
    await stage.press(user_id, board, "16")
    await stage.pass_time(5)


def pinged(stage):
    return [int(user) for message in stage.public() for user in message["pinged"]]


@pytest.mark.parametrize("place", [SERVER, GROUP], ids=["server", "group DM"])
async def test_a_restart_before_the_last_move_is_not_seen(stage, place):
    card = await offered(stage, place)
    await finish(stage, 1, await begun(stage, 1, card))
    board = await begun(stage, 2, card)
    await stage.restart()
    await finish(stage, 2, board)
    await stage.restart()
    await stage.pass_time(15)
    assert "is a tie" in card.text and pinged(stage) == [2, 1]


async def test_a_crash_after_the_last_move_loses_no_result(stage, monkeypatch):
    card = await offered(stage, SERVER)
    await finish(stage, 1, await begun(stage, 1, card))
    board = await begun(stage, 2, card)
    await stage.pass_time(15)
    monkeypatch.setattr(stage.bot.owed, "tick", lambda: None)
    await stage.press(2, board, "16")
    await stage.restart()
    await stage.pass_time(5)
    assert "is a tie" in card.text and pinged(stage) == [2, 1]


@pytest.mark.parametrize(("presser", "pings"), [(1, [2]), (2, [2, 1]), (3, [2, 1])])
async def test_with_no_living_token_the_result_waits_for_a_press(stage, standin, presser, pings):
    card = await offered(stage, GROUP)
    await finish(stage, 1, await begun(stage, 1, card))
    board = await begun(stage, 2, card)
    standin.expire_tokens()
    await stage.restart(down_for=TOKEN_LIFE + 60)
    await finish(stage, 2, board)
    assert "It's a tie" in board.text and "playing" in card.text and pinged(stage) == [2]
    await stage.press(presser, card, "Play these cards")
    await stage.pass_time(15)
    assert list(card.buttons) == ["Compare", "Rematch"] and pinged(stage) == pings
    assert not stage.requests("/channels/")


async def test_a_card_that_discord_refuses_leaves_no_face_off(stage, standin, complaints):
    standin.fail("/callback", 400, code=200000)
    standin.fail("/webhooks/", 400, code=200000, times=2)
    await stage.command(1, "solitaire", against=User(2))
    assert complaints.take()
    assert [await stage.stored(table) for table in ("contests", "entrants")] == [[], []]


async def test_a_ping_that_hung_until_the_bot_stopped_is_sent_once_later(stage, standin):
    card = await offered(stage, SERVER)
    await finish(stage, 1, await begun(stage, 1, card))
    board = await begun(stage, 2, card)
    held = standin.hang("/channels/", method="POST")
    await stage.press(2, board, "16", wait=False)
    await held.caught.wait()
    for _ in range(2):
        await stage.restart(down_for=30)
        await stage.pass_time(10)
    assert "is a tie" in card.text and pinged(stage) == [2, 1]
