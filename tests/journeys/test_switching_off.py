"""FEATURES_OFF, as members and admins meet it."""

import re
from datetime import timedelta

import pytest

from bot.config import BadSetting
from bot.config.features import SWITCHES, parse_off, with_dependents
from bot.core.press import Press
from tests.support.two_games import use_the_two_games

DAY = 86_400
# What would give each feature away in a command, a button or a sentence.
WORDS = {
    "learn": "lesson|hint|review|puzzle|learn",
    "daily": "daily|today|next deal|recap|champion|streak|month",
    "party": "party",
    "game-night": "night",
    "challenge": "challenge friends",
    "face-off": "face-off|'name': 'against'",
    "cup": r"\bcup",
}


@pytest.mark.parametrize(
    "typed", ["Daily, GAME-NIGHT", "game night daily", " daily,game_night,", "'daily';gamenight"]
)
def test_the_names_are_read_as_people_type_them(typed):
    assert parse_off(typed) == ("daily", "game-night")


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BadSetting, match=r"'duel'.*learn, daily, party, game-night, challenge"):
        parse_off("party duel")


def test_what_needs_a_feature_goes_with_it():
    assert list(with_dependents(["face-off"]).values()) == ["face-off", "cup (it needs face-off)"]


async def every_screen(world):
    ann, admin = world.first, world.admin
    helped, panel = await world.command(ann, "help"), await world.command(admin, "settings")
    board = await world.command(ann, "solitaire")
    screens = [helped, panel, board, await world.press(ann, helped, "More")]
    screens.append(await world.press(ann, board, "Rules"))
    seen = [(screen.text, screen.buttons) for screen in screens]
    await world.fill(ann, board)
    await world.press(admin, panel, next(label for label in panel.buttons if "More" in label))
    records = [await world.command(ann, name) for name in ("stats", "history", "leaderboard")]
    return seen + [(screen.text, screen.buttons) for screen in (board, panel, *records)]


@pytest.mark.parametrize("off", [*([name] for name in SWITCHES), list(SWITCHES)], ids="+".join)
async def test_a_feature_that_is_off_leaves_nothing_behind(world, off):
    await world.restart(features_off=off)
    bot, screens = world.env.bot, await every_screen(world)
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    texts = [f"{text} {list(buttons)}" for text, buttons in screens] + [str(commands)]
    words = "|".join(WORDS[name] for name in with_dependents(off))
    said = "\n".join(texts).replace("learn how to play", "")  # The rules are always there.
    assert re.findall(f".{{0,30}}(?:{words}).{{0,30}}", said, re.IGNORECASE) == []
    cogs = [cog for cog in bot.cogs.values() if hasattr(cog, "handlers")]
    handled = {kind.name for cog in cogs for kind, _ in cog.handlers()}
    drawn = {id.split(":")[0] for _, buttons in screens for id in buttons.values()}
    assert drawn <= handled


async def test_with_everything_off_the_two_games_are_left(world):
    await world.restart(features_off=list(SWITCHES))
    await use_the_two_games(world)


async def test_every_button_of_a_feature_is_known_to_be_switched_off(world):
    def names():
        cogs = [cog for cog in world.env.bot.cogs.values() if hasattr(cog, "handlers")]
        return {kind.name for cog in cogs for kind, _ in cog.handlers() if issubclass(kind, Press)}

    everything = names()
    for name in SWITCHES:
        await world.restart(features_off=[name])
        gone = everything - names()
        assert gone and all(press.startswith(world.env.bot.loaded.buttons_off) for press in gone)


async def test_posted_buttons_say_so_and_the_game_goes_on_when_it_is_back(world):
    ann = world.first
    board, lobby = await world.command(ann, "daily"), await world.command(ann, "party")
    await world.fill(ann, board, range(1, 5))
    await world.restart(features_off=["daily", "party"])
    for message, label in (board, "05"), (lobby, "Join"):
        assert "switched off" in (await world.press(ann, message, label)).text
    await world.restart()
    await world.fill(ann, board, range(5, 17))
    assert "Share" in board.buttons


async def test_an_open_game_night_lobby_is_called_off(world):
    start = world.env.now() + timedelta(minutes=9)
    await world.command(world.admin, "game-night", day=start.weekday(), time=f"{start:%H:%M} ")
    await world.pass_time(10)
    lobby = world.public()[-1]
    assert "Join" in lobby.buttons
    await world.restart(features_off=["game-night"])
    await world.pass_time(10)
    assert "called off" in lobby.text


async def cup_of(world, *players):
    card = await world.command(world.admin, "cup")
    for player in players:
        await world.press(player, card, "Join")
    await world.press(world.admin, card, "Start")
    return card


async def test_a_cup_loses_no_time_while_it_is_off(world):
    card = await cup_of(world, world.first, world.second, world.third)
    await world.restart(features_off=["cup"])
    await world.skip(5 * DAY)
    await world.restart()
    await world.pass_time(20)
    assert "01" in (await world.press(world.third, card, "Play my round")).buttons


async def test_forget_me_covers_what_is_off(world):
    ann = world.first
    await world.play(ann, "daily")
    await world.command(ann, "party")
    await world.command(ann, "solitaire", against=world.second)
    await world.command(ann, "puzzle")
    await cup_of(world, ann, world.second, world.third)
    await world.restart(features_off=list(SWITCHES))
    await world.forget(ann)
    left = [table for table, rows in (await world.stored()).items() if str(ann.id) in str(rows)]
    assert left == []
    await world.restart()
    await world.pass_time(10)
    assert not [message.text for message in world.public() if "Ann" in message.text]


async def test_a_month_off_brings_no_flood_and_breaks_no_streak(world):
    ann = world.first
    await world.command(world.admin, "settings", recap_channel=world.channel, recap_hour=0)
    await world.play(ann, "daily")
    await world.skip(DAY)
    await world.play(ann, "daily")
    await world.restart(features_off=["daily"])
    posts = len(world.public())
    await world.skip(20 * DAY)
    assert len(world.public()) == posts
    await world.restart()
    await world.pass_time(20)
    assert len(world.public()) <= posts + 2  # The last day that was played, and today.
    assert re.search(r"3.day|3 days", (await world.play(ann, "daily")).text)


async def test_a_face_off_gets_its_time_back(world):
    card = await world.command(world.first, "solitaire", against=world.second)
    await world.restart(features_off=["face-off"])
    await world.restart(down_for=3 * DAY)
    await world.pass_time(10)
    assert "01" in (await world.press(world.second, card, "Play these cards")).buttons


async def test_the_bot_calls_itself_what_discord_does(world):
    world.env.bot.user.global_name = "Card *Shark*"
    assert r"Card \*Shark\*" in (await world.command(world.first, "help")).text
