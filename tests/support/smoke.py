"""Check an installation: `python -m tests.support.smoke FOLDER COMMAND...`."""

import asyncio
import sys
import tempfile

from tests.support.process import BotProcess
from tests.support.standin import StandIn


async def main(folder, *command):
    with tempfile.TemporaryDirectory() as scratch:
        settings = {"DATABASE_URL": f"{scratch}/games.db"}
        async with StandIn() as standin, BotProcess(standin, folder, command, **settings) as bot:
            await bot.ready()
            board = await standin.command(1, "solitaire")
            await standin.press(1, board.message, board.buttons["Hint"])
            await standin.press(1, board.message, board.buttons["Show hint"])
            bot.process.terminate()
            assert await bot.ended() == 0, bot.log
            assert board.message["attachments"] and "Expect" in board.text, bot.log


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
