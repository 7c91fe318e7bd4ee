import doctest
import json
import re
from pathlib import Path

import pytest

from bot.console.protocol import State, encode
from bot.engine import Action, Duel

ROOT = Path(__file__).parents[1]


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(ROOT / "docs/compatibility.md"), module_relative=False)
    assert attempted and not failed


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
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
