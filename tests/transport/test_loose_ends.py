"""What a failure, a bystander or another process leaves half done is still finished."""

from datetime import UTC, datetime

import pytest

from bot.service import Unavailable, duels, nights, reach
from bot.transport.failures import ALREADY_ANSWERED
from bot.transport.rest import TOKEN_LIFE, Token
from bot.transport.senders import Sealer, Sender
from tests.support.faults import LoseReply, Planned, Refuse
from tests.support.payloads import CHANNEL_ID, GUILD_ID, Place, User
from tests.support.process import TOKEN
from tests.support.stage import LONG, text


async def fall_asleep(stage):
    """Start an hour, and let every job find that it has nothing to do."""
    stage.now += 3600 - stage.now % 3600
    await stage.pass_time(15)


async def test_an_invitation_whose_post_is_in_doubt_lapses_on_time(
    stage, standin, monkeypatch, complaints
):
    await fall_asleep(stage)
    monkeypatch.setattr("bot.transport.reply.DEFER_AFTER", 0)
    standin.lose_reply("webhooks", method="POST")
    await stage.command(1, "duel", opponent=User(2))
    await stage.pass_time(305)
    assert [duel["status"] for duel in await stage.stored("duels")] == ["lapsed"]
    assert len(complaints.take()) == 1


async def test_a_change_is_shown_although_its_own_message_could_not_be_posted(stage, standin):
    lobby = (await stage.command(1, "party", deals=1)).message
    standin.fail("callback", 404, code=10062)
    await stage.command(1, "party", deals=4, age=LONG)
    assert "4 deals" in text(lobby)


async def test_a_message_that_a_moderator_deleted_returns_only_with_the_result(stage, standin):
    table = await stage.duel(Place.user_install())
    standin.delete(table)
    await stage.press(1, stage.private(1)[0], "Stand")
    assert stage.public() == []
    await stage.press(2, stage.private(2)[0], "Stand")
    assert len(stage.public()) == 1


async def test_a_bystander_cannot_move_a_party_that_has_ended_onto_its_ping(stage):
    message = (await stage.command(1, "party", deals=1)).message
    await stage.press(2, message, "Join")
    await stage.press(1, message, "Start")
    await stage.fill(1, stage.private(1)[0])
    await stage.pass_time(130)
    _, ping = stage.public()
    refusal = await stage.press(3, ping, "My board")
    assert "wins the party" in text(message) and "wins the party" not in text(ping)
    assert refusal.message["owner"] == 3


async def test_a_ping_that_is_ahead_of_a_failed_recall_leaves_the_game_in_hand(
    stage, monkeypatch, complaints
):
    table = (await stage.command(1, "duel", Place.group_dm())).message
    await stage.pass_time(30)
    await stage.restart()
    run, failures = stage.bot.service.run, [Unavailable("down")]

    async def fail_once(job, *arguments):
        if job is reach.claim_and_recall and failures:
            raise failures.pop()
        return await run(job, *arguments)

    monkeypatch.setattr(stage.bot.service, "run", fail_once)
    await stage.press(2, table, "Accept")
    await stage.pass_time(5)
    assert stage.private(1) and stage.private(2) and len(complaints.take()) == 1


@pytest.mark.parametrize("is_alive", [True, False])
async def test_a_player_whom_another_process_answered_is_left_to_it_for_a_while(
    stage, standin, is_alive
):
    standin.faults.append(Planned("callback", None, LoseReply(Refuse(400, ALREADY_ANSWERED))))
    called = await stage.command(1, "duel")
    await stage.press(2, called.message, "Accept")
    assert stage.public() == [called.message]
    if is_alive:  # It stores the token with the message's address.
        game = stage.bot.kit.games._publisher.find(int(called.interaction["id"]))
        sender = Sender(Token(10, 1, called.token, stage.now + 99, True), 1, CHANNEL_ID)
        sealed = Sealer(TOKEN).seal(sender, int(called.message["id"]), False)
        await stage.bot.service.run(reach.keep, [(game.ref, sealed)])
    await stage.pass_time(5 if is_alive else 25)
    assert len(stage.private(1)) == is_alive
    assert [m["pinged"] for m in stage.public()[1:]] == ([] if is_alive else [[1]])


async def test_a_game_that_another_process_ended_is_dropped_from_memory(stage):
    await stage.duel()
    [duel] = await stage.stored("duels")
    await stage.bot.service.run(duels.delete, duel["id"])
    stage.now += TOKEN_LIFE
    await stage.pass_time(5)
    assert stage.bot.kit.games._publisher.find(duel["id"]) is None


async def test_a_game_night_that_another_process_opened_before_it_died_is_posted(stage):
    await fall_asleep(stage)
    start = datetime.fromtimestamp(stage.now + 900, UTC)
    await stage.command(1, "game-night", day=start.weekday(), time=f"{start:%I:%M%p}")
    await stage.pass_time(5)
    stage.now = start.replace(second=0).timestamp() - 600
    assert await stage.bot.service.run(nights.open_lobby, GUILD_ID, int(stage.now))
    await stage.pass_time(15)
    assert ["Game night" in text(message) for message in stage.public()] == [True]
