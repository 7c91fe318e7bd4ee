"""What each release stored and offered still works. Never edit the files in their folders."""

import json
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tests.support import payloads
from tests.support.databases import released
from tests.support.games import stored
from tests.support.messages import MENU
from tests.support.process import BotProcess, eventually
from tests.support.standin import StandIn

HERE = Path(__file__).parent
GOES_ON = {
    "1.0": [
        ("free game", "08", "Place the 3 of Hearts"),
        ("daily game", "13", "Place the 10 of Diamonds"),
        ("daily result", "Share", "scored **46 points**"),
        ("free result", "Review", "Best move"),
        ("classic table", "Stand", "<@12> to play"),
        ("casino panel", "Stand", "Score: 17 (soft)"),
        ("dealer table", "Stand", "to play"),
        ("challenge", "Accept", "<@16> to play"),
        ("rematch offer", "Rematch", "user19 to play"),
        ("leaderboard", "All", "`46` user3"),
    ],
    "1.1": [
        ("text board", "08", "**KH** **4D** **2C** [9] [10] = 16"),
        ("party board", "04", "Place the 6 of Spades"),
        ("party scoreboard", "Join", "`46` Bob"),
        ("party lobby", "Start", "deal 1 of 2"),
        ("challenge board", "03", "Place the 9 of Diamonds"),
        ("challenge card", "Compare", "you scored 46 points"),
        ("puzzle", "06", "Right"),
        ("duel panel", "Resign", "once a move has been made"),
        ("leaderboard", "All", "`46` user3"),
        ("history", "01", "46 points"),
    ],
    "1.2": [
        ("match panel", "Stand", "You 0–1 user5"),
        ("rematch offer", "Rematch", "user8 to play"),
        ("face-off board", "16", "46"),
        ("face-off card", "Play these cards", "Solitaire face-off"),
        ("face-off result", "Compare", "you scored 18 points"),
        ("night lobby", "Join", "user3, user4"),
        ("leaderboard", "Duels", "user7"),
        ("history", "01", "46"),
    ],
    "2.0": [
        ("free game", "08", "Place the 3 of Hearts"),
        ("daily game", "08", "Place the 3 of Hearts"),
        ("daily result", "Share", "scored **46 points**"),
        ("challenge card", "Play these cards", "challenges you"),
        ("face-off board", "16", "46 points"),
        ("match panel", "Stand", "Waiting for user16"),
        ("cup board", "16", "46 points"),
        ("cup card", "Play my round", "Place the Ace of Spades"),
        ("party lobby", "Start", "deal 1 of 3"),
        ("game night", "All settings", "Berlin"),
        ("history", "01", "46"),
    ],
    "2.1": [
        ("free game", "08", "Place the 3 of Hearts"),
        ("daily result", "Share", "scored **46 points**"),
        ("face-off board", "16", "46 points"),
        ("changed invitation", "Accept", "Casino · First to 2"),
        ("duel result", "Challenge the winner", "to a duel"),
        ("duel table", "Stand", "user19 to play"),
        ("cup board", "16", "46 points"),
        ("cup card", "Play my round", "Place the Ace of Spades"),
        ("party lobby", "Start", "deal 1 of 3"),
        ("history", "01", "46"),
    ],
}


@pytest.mark.parametrize("release", GOES_ON)
async def test_its_games_go_on_and_all_its_buttons_are_understood(release, address, tmp_path):
    messages = json.loads((HERE / release / "messages.json").read_text())

    async def press(name, label):
        old = messages[name]
        message = payloads.message({"flags": 64 * old["private"]}, age=1)
        if label in old["buttons"]:
            return await standin.press(old["user"], message, old["buttons"][label])
        menu_id, value = old["choices"][label]
        options = [{"label": label, "value": value}]
        message["components"] = [{"type": MENU, "custom_id": menu_id, "options": options}]
        return await standin.choose(old["user"], message, label)

    released(release, address)
    async with AsyncExitStack() as stack:
        standin = await stack.enter_async_context(StandIn())
        bot = await stack.enter_async_context(BotProcess(standin, tmp_path, DATABASE_URL=address))
        await bot.ready()
        await eventually(lambda: stored(address)["shard_leaders"])
        for name, label, expected in GOES_ON[release]:
            assert expected in (await press(name, label)).text
        for name, old in messages.items():
            # One button of each kind: the slots of a board differ only in their last number.
            kinds = {id_.partition(":")[0]: label for label, id_ in old["buttons"].items()}
            for label in *kinds.values(), *old.get("choices", ()):
                answer = await press(name, label)
                assert answer.form or "Sorry" not in answer.text, (name, label)
        assert "WARNING" not in bot.log and "ERROR" not in bot.log, bot.log


@pytest.mark.parametrize("release", GOES_ON)
async def test_its_commands_keep_their_options(release, world):
    tree = world.env.bot.tree
    today = {
        command.name: command.to_dict(tree).get("options", []) for command in tree.get_commands()
    }
    for name, options in json.loads((HERE / release / "commands.json").read_text()).items():
        assert options.items() <= {(option["name"], option["type"]) for option in today[name]}
        assert all(option["name"] in options for option in today[name] if option["required"])
