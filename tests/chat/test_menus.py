"""A choice from a menu, from Discord to its handler and back."""

from tests.support.messages import MENU, walk


def chosen(message):
    [menu] = (part for part in walk(message["components"]) if part["type"] == MENU)
    return [option["label"] for option in menu["options"] if option["default"]]


async def test_the_leaderboards_menu_turns_it_for_its_asker_alone(stage, standin):
    table = (await stage.command(1, "leaderboard")).message
    assert chosen(table) == ["Today"]
    await standin.choose(1, table, "Game nights")
    await standin.choose(2, table, "Duels")
    await stage.idle()
    assert "### Game nights" in table.text and chosen(table) == ["Game nights"]
    assert chosen(stage.private(2)[0]) == ["Duels"]
