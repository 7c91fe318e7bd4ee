"""What release 1.0 stored and offered still works. Never edit the files in `1.0/`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.support import payloads
from tests.support.process import BotProcess
from tests.support.standin import StandIn

FILES = Path(__file__).with_name("1.0")
MESSAGES = json.loads((FILES / "messages.json").read_text())


@pytest.fixture
async def press(address, tmp_path):
    """Presses a button of an old message, on today's bot with the old database."""
    if address.startswith("sqlite"):
        with closing(sqlite3.connect(address.removeprefix("sqlite:///"))) as database:
            database.executescript((FILES / "sqlite.sql").read_text())
    else:
        with psycopg.connect(address) as database:
            database.execute((FILES / "postgres.sql").read_text())
    async with StandIn() as standin, BotProcess(standin, tmp_path, DATABASE_URL=address) as bot:

        async def press(name, label):
            old = MESSAGES[name]
            message = payloads.message({"flags": 64 * old["private"]})
            return await standin.press(old["user"], message, old["buttons"][label])

        await bot.ready()
        yield press
        assert "WARNING" not in bot.log and "ERROR" not in bot.log, bot.log


async def test_its_games_go_on_and_all_its_buttons_are_understood(press):
    for name, label, expected in [
        ("free game", "08", "Place the 3 of Hearts"),
        ("daily game", "13", "Place the 10 of Diamonds"),
        ("daily result", "Share", "scored **46 points**"),
        ("free result", "Review", "Par 46"),
        ("classic table", "My hand", "`9`\n## Score: 9"),
        ("classic table", "Stand", "<@12> to play"),
        ("casino panel", "Stand", "`A` `6`\n## Score: 17 (soft)"),
        ("dealer table", "Stand", "Stand, Stand"),
        ("challenge", "Accept", "<@16> to play"),
        ("rematch offer", "Rematch", "**Player 1** <@19>"),
        ("leaderboard", "All", "<@3> · **46** in 1 deal"),
    ]:
        assert expected in (await press(name, label)).text
    for name, old in MESSAGES.items():
        for label in old["buttons"]:
            assert "Sorry" not in (await press(name, label)).text


async def test_its_commands_keep_their_options(world):
    tree = world.env.bot.tree
    today = {
        command.name: command.to_dict(tree).get("options", []) for command in tree.get_commands()
    }
    for name, options in json.loads((FILES / "commands.json").read_text()).items():
        assert options.items() <= {(option["name"], option["type"]) for option in today[name]}
        assert not any(option["required"] for option in today[name])
