"""What a failure or a bystander leaves half done is still finished."""

import pytest

from bot.chat.api import TOKEN_LIFE
from bot.chat.live import game as live_game
from bot.db.database import Unavailable
from tests.support.payloads import Place, User
from tests.support.stage import LONG


async def fall_asleep(stage):
    """Start an hour, and let every job find that it has nothing to do."""
    stage.now += 3600 - stage.now % 3600
    await stage.pass_time(15)


async def test_an_invitation_whose_post_is_in_doubt_lapses_on_time(
    stage, standin, monkeypatch, complaints
):
    await fall_asleep(stage)
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    standin.lose_reply("webhooks", method="POST")
    await stage.command(1, "duel", opponent=User(2))
    await stage.pass_time(305)
    assert [duel["status"] for duel in await stage.stored("duels")] == ["lapsed"]
    assert len(complaints.take()) == 1


async def test_a_change_is_shown_although_its_own_message_could_not_be_posted(stage, standin):
    lobby = (await stage.command(1, "party", deals=1)).message
    standin.fail("callback", 404, code=10062)
    await stage.command(1, "party", deals=4, age=LONG)
    assert "4 deals" in lobby.text


async def test_a_message_that_a_moderator_deleted_returns_only_with_the_result(stage, standin):
    table = await stage.duel(Place.user_install())
    standin.delete(table)
    await stage.press(1, stage.private(1)[0], "Stand")
    assert stage.public() == []
    await stage.press(2, stage.private(2)[0], "Stand")
    assert len(stage.public()) == 1


async def test_a_bystander_cannot_move_a_party_that_has_ended_onto_its_ping(stage):
    message = await stage.party([1, 2], minutes=5)
    await stage.fill(1, stage.private(1)[0])
    await stage.pass_time(100)
    _, ping = stage.public()
    await stage.pass_time(30)
    refusal = await stage.press(3, ping, "My board")
    assert "wins the party" in message.text and refusal.message["owner"] == 3


async def test_a_ping_that_is_ahead_of_a_failed_recall_leaves_the_game_in_hand(
    stage, monkeypatch, complaints
):
    table = (await stage.command(1, "duel", Place.group_dm())).message
    await stage.pass_time(30)
    await stage.restart()
    run, failures = stage.bot.service.run, [Unavailable("down")]

    async def fail_once(job, *arguments):
        if job is live_game._stored and failures:
            raise failures.pop()
        return await run(job, *arguments)

    monkeypatch.setattr(stage.bot.service, "run", fail_once)
    await stage.press(2, table, "Accept")
    await stage.pass_time(5)
    assert stage.private(1) and stage.private(2) and len(complaints.take()) == 1


async def test_a_game_is_dropped_from_memory_once_its_tokens_have_died(stage):
    await stage.press(1, (await stage.command(1, "duel")).message, "Withdraw")
    await stage.pass_time(10)
    stage.now += TOKEN_LIFE
    party = await stage.command(1, "party")
    assert list(stage.bot.kit.games._live) == [int(party.interaction["id"])]


@pytest.mark.parametrize("opener", ["My hand", "My board"])
async def test_a_tap_on_a_replaced_panel_leaves_one_that_works(stage, opener):
    message = await (stage.duel() if opener == "My hand" else stage.party([1, 2]))
    old, label = stage.private(1)[0].copy(), "Stand" if opener == "My hand" else "01"
    await stage.press(1, message, opener)
    await stage.press(1, old, label)
    [panel] = stage.private(1)
    assert panel["id"] != old["id"] and panel.buttons and label not in panel.buttons
