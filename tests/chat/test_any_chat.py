"""Places without the bot, where only an interaction's token works."""

import pytest

from tests.support.payloads import BOT_ID, Place, User
from tests.support.stage import staged

WITHOUT_BOT = {
    "group DM": Place.group_dm(),
    "DM": Place.dm(),
    "user install": Place.user_install(),
    "commands only": Place.commands_only(),
}
MUTED = Place.user_install(external_apps=False)
each_place = pytest.mark.parametrize("place", WITHOUT_BOT.values(), ids=WITHOUT_BOT)


@pytest.fixture(autouse=True)
def only_tokens_are_used(standin):
    yield
    assert not [entry for entry in standin.log if "/channels/" in entry.path or entry.code == 40094]


async def test_each_chat_is_a_place_with_its_own_deal_and_duels(stage):
    for place in WITHOUT_BOT.values():
        await stage.command(1, "daily", place)
        assert "user1 to play" in (await stage.duel(place)).text
    ids = {place.guild_id or place.channel_id for place in WITHOUT_BOT.values()}
    for table in "deals", "duels":
        assert {row["guild_id"] for row in await stage.stored(table)} == ids
    assert len({deal["deck"] for deal in await stage.stored("deals")}) == len(ids)


@each_place
async def test_a_timeout_that_cannot_be_shown_is_right_after_the_next_press(stage, standin, place):
    table = await stage.duel(place)
    for user_id in 1, 2:
        await stage.press(user_id, table, "Hit")
    standin.expire_tokens()
    await stage.pass_time(185)
    assert (await stage.stored("duels"))[0]["winner"] == 2 and "to play" in table.text
    await stage.press(1, table, "Stand")
    assert "user1 ran out of time" in table.text


async def test_a_timeout_is_shown_through_a_living_token(stage):
    invitation = (await stage.command(1, "duel", Place.dm())).message
    await stage.pass_time(305)
    assert "lapsed" in invitation.text


async def test_a_party_of_five_deals_stays_within_five_follow_ups(stage, standin):
    message = await stage.party([1, 2], Place.group_dm(), deals=5)
    for _ in range(5):
        [board], [other] = stage.private(1), stage.private(2)
        await stage.press(1, board, "01")
        await stage.press(2, other, "02")
        await stage.pass_time(170)
    assert "Play again" in message.buttons and "Play again" in other.buttons
    assert max(len(exchange.followups) for exchange in standin.exchanges.values()) == 1


async def test_a_party_that_ended_unseen_is_right_after_the_next_press(stage, standin):
    message = await stage.party([1, 2], Place.commands_only())
    await stage.press(1, stage.private(1)[0], "01")
    standin.expire_tokens()
    await stage.pass_time(125)
    await stage.press(2, message, "My board")
    assert "user1 wins the party" in message.text


async def test_where_answers_are_forced_private_solo_games_work(stage):
    board = (await stage.command(1, "solitaire", MUTED)).message
    await stage.press(1, board, "01")
    panel = (await stage.command(1, "duel", MUTED, opponent=User(BOT_ID))).message
    for label in "Hit", "Resign", "Yes":
        await stage.press(1, panel, label)
    assert "01" not in board.buttons and "Dealer wins" in panel.text
    assert stage.private(1) == [board, panel]


async def test_where_answers_are_forced_private_a_shared_game_says_why_not(stage):
    for name in "duel", "party":
        assert "Use External Apps" in (await stage.command(1, name, MUTED)).text
    assert await stage.stored("duels") == await stage.stored("contests") == []


@pytest.mark.parametrize("is_on", [False, True])
async def test_user_installs_are_registered_only_when_switched_on(
    standin, database, monkeypatch, caplog, is_on
):
    caplog.set_level("INFO", "bot")
    if is_on:
        standin.allow_user_installs()
    async with staged(standin, database, monkeypatch):
        commands = {command["name"]: command for command in standin.synced}
    assert all(command["contexts"] for command in commands.values())
    for name in "solitaire", "party", "Challenge to blackjack":
        assert commands[name]["integration_types"] == ([0, 1] if is_on else [0])
        assert 2 in commands[name]["contexts"]
    assert (commands["settings"]["contexts"], commands["settings"]["integration_types"]) == (
        [0],
        [0],
    )
    assert "scope=bot" in caplog.text and ("integration_type=1" in caplog.text) == is_on
