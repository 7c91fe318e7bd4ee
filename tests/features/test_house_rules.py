"""The recipes for a house rule in "Making it yours"."""

import re
from pathlib import Path

from bot.core.members import Member
from bot.features.duel import rule_sets
from bot.features.solitaire.widgets import solitaire_rules
from bot.language import ENGLISH
from tests.cogs.fakes import Seen
from tests.samples.made_up import PARTS, game_of

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/making-it-yours.md").read_text()


async def test_a_third_rule_set_is_offered_announced_and_explained(world):
    (recipe,) = re.findall(r"```python\n(OPEN = .*?)```", PAGE, re.DOTALL)
    edited = dict(vars(rule_sets))
    exec(recipe, edited)
    rule_sets.RULE_SETS.append(edited["OPEN"])
    try:
        await world.restart()
        table = await world.command(world.first, "duel", rules="Open")
        assert "Open" in table.text and "Classic" not in table.text
        await world.press(world.second, table, "Accept")
        assert (
            edited["OPEN"].description
            in (await world.press_id(world.first, table, "duel.rules")).text
        )
    finally:
        rule_sets.RULE_SETS.pop()


def test_a_long_21_is_no_blackjack_even_at_the_same_points(monkeypatch):
    monkeypatch.setattr("bot.engine.board.BLACKJACK", 7)
    on_21 = [hand for hand in game_of(Member(1)).view.hands if hand.total.value == 21]
    assert {hand.is_blackjack for hand in on_21} == {True, False}


def test_the_rules_follow_the_engine(monkeypatch):
    monkeypatch.setattr("bot.features.solitaire.widgets.BLACKJACK", 15)
    assert "`+15` Blackjack" in Seen(solitaire_rules(ENGLISH, PARTS)).text


def test_the_names_that_the_page_says_to_edit_are_there():
    edits = re.findall(r"(?m)^\| [^|]+ \| `(\w+)`[^|]* \| `(.+?\.py)` \|$", PAGE)
    assert len(edits) >= 4
    for name, file in edits:
        assert re.search(rf"(?m)^[\w, ]*\b{name}\b[\w, ]* = ", (ROOT / file).read_text()), name
