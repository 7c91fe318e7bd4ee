"""The owner's own cogs, and what happens when ours are hidden or broken."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot import loading
from bot.config import BadSetting
from bot.config.features import parse_extensions
from bot.runtime.doctor import _cogs

ROOT = Path(__file__).parents[2]
GREETER = ROOT / "tests/chat/ordinary/greeter.py"
HANGS = "import asyncio\nasync def setup(bot):\n    await asyncio.Event().wait()\n"
ADDS_AND_FAILS = """
from bot.features.records.model import STATS
async def setup(bot):
    bot.kit.parts.add(STATS, None)
    raise KeyError
"""


@pytest.fixture
def start_with(world, tmp_path, monkeypatch):
    """Saves a file in the working folder, and names it in EXTENSIONS."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr("cogs.__path__", list(sys.modules["cogs"].__path__))

    async def start_with(file, source):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(source)
        await world.restart(extensions=parse_extensions(file))
        return world.env.bot

    return start_with


def commands_of(bot):
    return {command.name for command in bot.tree.get_commands()}


@pytest.mark.parametrize("file", ["greeter.py", "cogs/greeter.py", "mine/greeter.py"])
async def test_a_cog_in_the_working_folder_is_loaded_and_the_doctor_lists_it(start_with, file):
    bot = await start_with(file, GREETER.read_text())
    assert {"hello", "solitaire"} <= commands_of(bot)
    (listed,) = _cogs(bot.loaded)
    assert file.removesuffix(".py").replace("/", ".") in str(listed) and "duel" in str(listed)


@pytest.mark.parametrize("name", ["stats", "leaderboard"])
async def test_the_added_cog_is_the_one_refused_in_a_clash(world, start_with, complaints, name):
    ours = commands_of(world.env.bot)
    bot = await start_with("aaa.py", GREETER.read_text().replace("def hello", f"def {name}"))
    assert complaints.take() == [
        f"The cog aaa is left out, because the bot already has a command /{name}."
    ]
    assert commands_of(bot) == ours and "Hello" not in (await world.command(world.first, name)).text


async def test_a_setup_that_hangs_is_left_out(start_with, complaints, monkeypatch):
    monkeypatch.setattr(loading, "_SETUP_SECONDS", 0)
    bot = await start_with("sleeper.py", HANGS)
    assert "sleeper is left out, because its setup did not end" in complaints.take()[0]
    assert "solitaire" in commands_of(bot) and "sleeper" in str(list(_cogs(bot.loaded))[-1])


async def test_a_cog_that_exits_does_not_stop_the_bot(start_with, complaints):
    bot = await start_with("quitter.py", "raise SystemExit('Set API_KEY')")
    assert "quitter is left out" in complaints.take()[0] and "solitaire" in commands_of(bot)


async def test_a_cog_that_fails_leaves_no_part_behind(world, start_with, complaints):
    await start_with("half.py", ADDS_AND_FAILS)
    assert complaints.take() == ["The cog half is left out, because it raised KeyError."]
    await world.play(world.first)
    assert "game" in (await world.command(world.first, "stats")).text


def test_a_folder_that_hides_our_cogs_stops_the_start(tmp_path):
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs/__init__.py").touch()
    shutil.copy(GREETER, tmp_path / "cogs")
    code = "from bot.loading import parts_without_a_bot; parts_without_a_bot()"
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "hides the bot's own cogs" in ran.stderr


async def test_a_broken_cog_of_ours_stops_the_start(world, complaints, monkeypatch):
    await world.env.bot.unload_extension("cogs.solitaire")
    monkeypatch.setitem(sys.modules, "bot.features.solitaire.presses", None)
    monkeypatch.delattr("bot.features.solitaire.presses")
    with pytest.raises(BadSetting, match="own cog solitaire is broken"):
        await loading.load(world.env.bot, world.service.parts, (), ())
    assert complaints.take() == ["Loading cogs.solitaire failed."]


def test_a_name_that_is_no_module_is_refused():
    assert parse_extensions(r"greeter, cogs\mine.py ./greeter.py") == ("greeter", "cogs.mine")
    with pytest.raises(BadSetting, match="'my-cog'"):
        parse_extensions("my-cog")
