import argparse
import doctest
import json
import re
import tomllib
from pathlib import Path

import pytest

from bot import cli
from bot.config.sources import NAMES
from bot.console.protocol import State, encode
from bot.engine import Action, Duel

ROOT = Path(__file__).parents[1]


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(ROOT / "docs/compatibility.md"), module_relative=False)
    assert attempted and not failed


def listed(heading):
    """The compatibility page's table with this heading, as each command's options."""
    table = (ROOT / "docs/compatibility.md").read_text().split(f"| {heading} |")[1].split("\n\n")[0]
    rows = re.findall(r"(?m)^\| `/?(.+?)` \|(.*?)\|", table)
    return {name: set(re.findall("`(.+?)`", options)) for name, options in rows}


async def test_every_promised_discord_command_has_the_options_that_are_listed(world):
    tree = world.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    options = {c["name"]: {option["name"] for option in c.get("options", [])} for c in commands}
    assert listed("On Discord").items() <= options.items()


def test_every_terminal_command_and_flag_is_listed():
    top = cli._parser()
    (commands,) = (a.choices for a in top._actions if isinstance(a, argparse._SubParsersAction))
    assert listed("In a terminal") == {
        parser.prog: set(parser._option_string_actions) - {"-h", "--help"}
        for parser in (top, *commands.values())
    }


def test_every_setting_is_described():
    page = (ROOT / "docs/configuration.md").read_text()
    assert [name for name in NAMES if f"`{name}`" not in page] == []


def test_the_protocols_example_is_what_the_server_sends():
    duel = Duel().play(1, Action.HIT, lambda: 9).play(2, Action.HIT, lambda: 6)
    assert encode(State(duel.view(1))).decode() in (ROOT / "docs/terminal.md").read_text()


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*uv run pytest$", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text()


def test_app_json_starts_the_procfiles_process():
    app = json.loads((ROOT / "app.json").read_text())
    assert list(app["formation"]) == [(ROOT / "Procfile").read_text().partition(":")[0]]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((path, anchor))
    assert broken == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text().lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_fly_is_given_no_reason_to_add_a_web_service():
    fly = tomllib.loads((Path(__file__).parents[1] / "fly.toml").read_text())
    assert fly["build"] == {"dockerfile": "Dockerfile"} and "http_service" not in fly
