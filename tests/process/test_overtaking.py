"""A process that has fallen behind, or has missed something."""

import signal
import sqlite3
from contextlib import closing

import psutil

from tests.support.games import stored
from tests.support.process import eventually


async def test_a_process_that_wakes_late_stays_silent(launch, standin, tmp_path):
    address, quick = f"{tmp_path}/blackjack.db", await (await launch()).ready()
    board = await standin.command(1, "daily")
    for slot in range(1, 17):
        await standin.press(1, board.message, board.buttons[f"{slot:02}"])
    await eventually(lambda: stored(address)["solitaires"][0]["par"] and "Share" in board.buttons)
    sleeper = await (await launch()).ready()
    # While the test locks out readers too, the sleeper cannot be stopped with a lock in its hands.
    with closing(sqlite3.connect(address, timeout=60, isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        sleeper.process.send_signal(signal.SIGSTOP)
        process = psutil.Process(sleeper.process.pid)
        await eventually(lambda: process.status() == psutil.STATUS_STOPPED)
    await standin.press(1, board.message, board.buttons["Share"], age=4)
    standin.fail("callback", 404, code=10062)
    sleeper.process.send_signal(signal.SIGCONT)
    await eventually(lambda: not standin.faults)
    for bot in quick, sleeper:  # Stopping finishes whatever is in flight.
        bot.process.terminate()
        assert await bot.ended() == 0
    [card] = [message for message in standin.messages.values() if "user1 scored" in message.text]
    assert not card["owner"] and stored(address)["solitaires"][0]["shared_by"]


async def test_a_removal_between_two_gateway_sessions_is_noticed(launch, standin, tmp_path):
    def left_at():
        return [guild["left_at"] for guild in stored(f"{tmp_path}/blackjack.db")["guilds"]]

    await (await launch()).ready()
    await eventually(lambda: left_at() == [None])
    standin.gateway.guild_ids = []
    await standin.gateway.invalidate()
    assert await eventually(lambda: all(left_at()))
