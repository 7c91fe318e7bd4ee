"""Check an installation on both databases: `python -m tests.support.smoke FOLDER COMMAND...`."""

import asyncio
import sys
import tempfile

from tests.support.postgres import Postgres
from tests.support.process import BotProcess
from tests.support.standin import StandIn


async def main(folder, *command):
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        for address in f"{scratch}/games.db", postgres.new_database():
            await _deal_and_hint(folder, command, address)


async def _deal_and_hint(folder, command, address):
    async with (
        StandIn() as standin,
        BotProcess(standin, folder, command, DATABASE_URL=address) as bot,
    ):
        await bot.ready()
        board = await standin.command(1, "solitaire")
        await standin.press(1, board.message, board.buttons["Hint"])
        await standin.press(1, board.message, board.buttons["Show hint"])
        bot.process.terminate()
        assert await bot.ended() == 0, bot.log
        assert board.message["attachments"] and "Best: " in board.text, bot.log


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
