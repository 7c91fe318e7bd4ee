from contextlib import AsyncExitStack

import pytest

from tests.support.process import TOKEN, BotProcess
from tests.support.standin import StandIn


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
async def launch(standin, tmp_path):
    """Starts bot processes. None of them may log a traceback or a secret."""
    bots = []
    async with AsyncExitStack() as stack:

        async def launch(**settings):
            bots.append(await stack.enter_async_context(BotProcess(standin, tmp_path, **settings)))
            return bots[-1]

        yield launch
    for bot in bots:
        for unwanted in "Traceback", "ERROR", "Warning", "<html", TOKEN, "secret-", "w:rd", "%40ss":
            assert unwanted not in bot.log, bot.log
