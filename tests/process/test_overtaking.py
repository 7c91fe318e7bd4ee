"""A slow answer must never cover a newer one, or repeat it."""

import asyncio
import signal

import pytest

from tests.support.games import stored
from tests.support.messages import buttons_of, text_of
from tests.support.process import eventually


async def settled(*bots):
    """Stopping finishes whatever is in flight."""
    for bot in bots:
        bot.process.terminate()
        assert await bot.ended() == 0


async def seated(standin):
    table = await standin.command(1, "duel")
    await standin.press(2, table.message, table.buttons["Accept"])
    return table


async def test_a_table_asked_for_during_a_move_shows_the_move(launch, standin):
    bot = await (await launch()).ready()
    table = await seated(standin)
    again, _ = await asyncio.gather(
        standin.command(2, "duel"), standin.press(1, table.message, table.buttons["Stand"])
    )
    await settled(bot)
    shown = [text_of(message["components"]) for message in standin.messages.values()]
    assert again.shown.is_set() and any("<@2> to play" in text for text in shown)
    assert not any("<@1> to play" in text or "Waiting for <@1>" in text for text in shown)


@pytest.mark.parametrize("kind", ["duel", "solitaire"])
async def test_a_slow_double_press_that_begins_a_game_does_not_undo_its_first_move(
    launch, standin, kind
):
    bot = await (await launch()).ready()
    if kind == "duel":
        game, user, labels = await seated(standin), 2, ("Rematch", "Stand")
        steps = [(1, "Stand"), (2, "Stand"), (1, "Rematch")]
    else:
        game, user, labels = await standin.command(1, "solitaire"), 1, ("Play again", "01")
        steps = [(1, "Quit"), (1, "Quit game")]
    for player, label in steps:
        await standin.press(player, game.message, game.buttons[label])
    begin = game.buttons[labels[0]]
    await standin.press(user, game.message, begin)
    first_move = game.buttons[labels[1]]
    standin.fail("callback", 502)
    await standin.press(user, game.message, begin, wait=False)
    await eventually(lambda: not standin.faults)
    await standin.press(user, game.message, first_move)
    await settled(bot)
    assert first_move not in buttons_of(game.message["components"]).values()


async def test_a_process_that_wakes_late_stays_silent(launch, standin, tmp_path):
    quick, sleeper = [await (await launch()).ready() for _ in range(2)]
    board = await standin.command(1, "daily")
    for slot in range(1, 17):
        await standin.press(1, board.message, board.buttons[f"{slot:02}"])
    await asyncio.sleep(1)  # So that the sleeper is not stopped inside a transaction.
    sleeper.process.send_signal(signal.SIGSTOP)
    await standin.press(1, board.message, board.buttons["Share"])
    await asyncio.sleep(3.1)
    standin.fail("callback", 404, code=10062, times=3)
    sleeper.process.send_signal(signal.SIGCONT)
    await eventually(lambda: len(standin.faults) < 3)
    await settled(quick, sleeper)
    assert stored(f"{tmp_path}/blackjack.db")["solitaires"][0]["shared_by"]


async def test_a_removal_between_two_gateway_sessions_is_noticed(launch, standin, tmp_path):
    def left_at():
        return [guild["left_at"] for guild in stored(f"{tmp_path}/blackjack.db")["guilds"]]

    await (await launch()).ready()
    await eventually(lambda: left_at() == [None])
    standin.gateway.guild_ids = []
    await standin.gateway.invalidate()
    assert await eventually(lambda: all(left_at()))
