"""Nobody loses a turn that they were not shown, and a restart is invisible."""

import pytest

from bot.chat.live.clocks import HOPELESS_AFTER
from tests.support.payloads import VIEW_CHANNEL, Place
from tests.support.process import eventually

GROUP = Place.group_dm()
NO_EDITS = Place.server(app_permissions=Place.server().app_permissions & ~VIEW_CHANNEL)
ANY_TOKEN = "/interactions/|/webhooks/"


@pytest.fixture(autouse=True)
def low_cards(draws):
    draws.extend([2] * 20)


async def under_way(stage, place=None):
    """A duel in which both have moved, and it is member 1's turn."""
    table = await stage.duel(place or Place.server())
    for user_id in 1, 2:
        await stage.press(user_id, stage.private(user_id)[0], "Hit")
    return table


async def duel_status(stage):
    [duel] = await stage.stored("duels")
    return duel["status"], duel["winner"]


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
@pytest.mark.parametrize("place", [GROUP, NO_EDITS], ids=["group DM", "no edits"])
async def test_after_a_restart_the_waiting_player_sees_the_others_move(stage, place):
    table = await under_way(stage, place)
    [first], [second] = stage.private(1), stage.private(2)
    await stage.restart()
    await stage.press(1, first, "Stand")
    assert "Your turn" in second.text and "user2 to play" in table.text
    assert len(stage.standin.messages) == 3


@pytest.mark.parametrize("place", [GROUP, Place.server()], ids=["group DM", "server"])
async def test_a_party_restarted_in_its_lobby_and_its_pause_reaches_everyone(stage, place):
    lobby = (await stage.command(1, "party", place, deals=2)).message
    await stage.press(2, lobby, "Join")
    await stage.restart()
    await stage.press(1, lobby, "Start")
    for user_id in 1, 2:
        await stage.fill(user_id, stage.private(user_id)[0])
    await stage.restart()
    await stage.pass_time(50)
    assert [["01" in m.buttons for m in stage.private(n)] for n in (1, 2)] == [[True], [True]]
    assert "deal 2 of 2" in lobby.text and stage.public() == [lobby]


async def test_tokens_are_stored_sealed_and_deleted_when_they_expire(stage):
    await under_way(stage)
    stored = await stage.stored("tokens")
    assert stored and "secret-" not in str(stored)
    stage.now += 3600
    await stage.pass_time(5)
    assert await stage.stored("tokens") == []


async def test_tokens_sealed_with_another_key_are_simply_gone(stage, monkeypatch):
    await under_way(stage, GROUP)
    [first], [second] = stage.private(1), stage.private(2)
    monkeypatch.setattr("tests.support.stage.TOKEN", "another.token")
    await stage.restart()
    await stage.press(1, first, "Stand")
    assert "Your turn" not in second.text and stage.pinged() == [[2]]
    await stage.press(2, next(m for m in stage.public() if m["pinged"]), "My hand")
    assert "Your turn" in stage.private(2)[-1].text


async def test_an_idle_player_is_pinged_once_a_minute_before_they_forfeit(stage):
    table = await under_way(stage)
    await stage.pass_time(115)
    assert stage.pinged() == []
    await stage.pass_time(60)
    assert stage.pinged() == [[1]] and table["id"] in stage.public()[-1].text
    assert await duel_status(stage) == ("playing", None)
    await stage.pass_time(5)
    assert await duel_status(stage) == ("over", 2) and stage.pinged() == [[1]]


async def test_the_clock_runs_only_once_the_turn_was_shown(stage, standin):
    table = await under_way(stage)
    standin.fail(ANY_TOKEN, 503, times=100_000)
    await stage.press(1, table, "Stand", wait=False)
    await stage.answered()
    await stage.pass_time(200, wait=False)
    standin.faults.clear()
    await stage.idle()
    await stage.pass_time(170)
    assert await duel_status(stage) == ("playing", None)
    await stage.pass_time(20)
    assert await duel_status(stage) == ("over", 1)


async def test_boards_that_cannot_be_redrawn_do_not_time_out(stage, standin, complaints):
    message = await stage.party([1, 2])
    standin.fail(ANY_TOKEN, 503, times=100_000)
    for user_id in 1, 2:
        await stage.press(user_id, stage.private(user_id)[0], "01", wait=False)
    await stage.answered()
    await stage.pass_time(200, wait=False)
    standin.faults.clear()
    await stage.idle()
    await stage.pass_time(100)
    assert "Cards placed" in message.text and "02" in stage.private(1)[0].buttons
    assert all("took no answer" in complaint for complaint in complaints.take())


@pytest.mark.parametrize("is_banned", [False, True])
async def test_nobody_forfeits_while_discord_takes_no_request(
    stage, standin, complaints, is_banned
):
    await under_way(stage)
    standin.rest_down = not is_banned
    if is_banned:
        standin.ban(1000)
    await stage.pass_time(200, wait=False)
    assert await duel_status(stage) == ("playing", None) and stage.pinged() == []
    assert len(complaints.take()) == is_banned


async def test_a_ban_stops_the_clock_even_far_from_the_deadline(stage, standin, complaints):
    await under_way(stage)
    standin.ban(100)
    await stage.command(3, "help")
    await stage.pass_time(95)
    standin.ban(0)
    await stage.pass_time(170)
    assert await duel_status(stage) == ("playing", None) and len(complaints.take()) == 1


async def test_a_hit_behind_a_silent_gateway_is_played(stage, standin, monkeypatch):
    await under_way(stage)
    await stage.pass_time(150)
    monkeypatch.setattr("bot.chat.gateway._PATIENCE", 0.01)
    standin.gateway.silence()
    await stage.press(1, stage.private(1)[0], "Hit", wait=False)
    await stage.pass_time(60, wait=False)
    assert await duel_status(stage) == ("playing", None)
    await standin.gateway.drop()
    await stage.idle()
    await eventually(lambda: "Your turn" in stage.private(2)[0].text)


async def test_downtime_costs_no_turn(stage):
    await under_way(stage)
    await stage.restart(down_for=600)
    await stage.pass_time(170)
    assert await duel_status(stage) == ("playing", None)


async def test_a_turn_that_cannot_be_shown_is_called_off_and_never_lost(stage, standin):
    await under_way(stage, GROUP)
    await stage.restart(down_for=3600)
    await stage.pass_time(HOPELESS_AFTER - 10)
    assert await duel_status(stage) == ("playing", None)
    await stage.pass_time(30)
    assert await duel_status(stage) == ("called off", None)


async def test_a_long_party_in_a_group_dm_gets_its_podium(stage):
    first = (await stage.command(1, "party", GROUP, deals=2, minutes=15)).message
    await stage.press(1, first, "Start")
    for _ in range(2):
        for slot in range(1, 17):
            await stage.pass_time(30)
            await stage.press(1, stage.private(1)[0], f"{slot:02}")
        await stage.pass_time(45)
    _, successor = stage.public()
    assert "user1 wins the party" in successor.text
    assert (await stage.stored("contests"))[0]["message_id"] == int(successor["id"])


async def test_a_player_out_of_reach_is_pinged_once_a_deal_and_not_counted_absent(stage):
    lobby = (await stage.command(1, "party", deals=3, minutes=2)).message
    await stage.press(2, lobby, "Join")
    for _ in range(2):
        await stage.pass_time(450)
        lobby = (await stage.command(1, "party")).message
    await stage.press(1, lobby, "Start")
    await stage.fill(1, stage.private(1)[0])
    await stage.restart()
    await stage.pass_time(175)
    assert "deal 2 of 3" in lobby.text and stage.pinged() == [[2], [2]]
    assert [entrant["is_away"] for entrant in await stage.stored("entrants")] == [False, False]
    await stage.press(2, next(m for m in stage.public() if m["pinged"]), "My board")
    assert "01" in stage.private(2)[0].buttons


async def test_each_deals_board_is_a_new_message_at_the_bottom(stage, standin):
    await stage.party([1], deals=2)
    [first] = stage.private(1)
    await stage.fill(1, first)
    review = (await stage.press(1, first, "Review")).message
    await stage.pass_time(45)
    assert stage.private(1)[0] is review and "01" in stage.private(1)[1].buttons
    assert first["id"] not in standin.messages


async def test_a_channel_that_refused_an_edit_is_tried_again_sparingly(stage, standin):
    invitation = (await stage.command(1, "duel")).message
    standin.expire_tokens()
    standin.fail("/channels/", 403, code=50013, times=2)
    await stage.pass_time(355)
    assert len(stage.requests("/channels/")) == 2 and "lapsed" not in invitation.text
    await stage.pass_time(30)
    assert "lapsed" in invitation.text


async def test_a_silent_gateway_costs_a_deal_no_time(stage, standin, monkeypatch):
    await stage.party([1, 2])
    [before] = await stage.stored("contests")
    await stage.pass_time(20)
    with monkeypatch.context() as impatient:
        impatient.setattr("bot.chat.gateway._PATIENCE", 0.01)
        standin.gateway.silence()
        await stage.pass_time(60)
    standin.gateway.sessions[0].is_silent = False
    await stage.pass_time(5)
    assert (await stage.stored("contests"))[0]["deadline"] - before["deadline"] == 65


async def test_a_turn_that_is_renewed_has_its_warning_again(stage):
    await under_way(stage)
    await stage.pass_time(130)
    await stage.restart(down_for=600)
    await stage.pass_time(170)
    assert stage.pinged() == [[1], [1]] and await duel_status(stage) == ("playing", None)


@pytest.mark.parametrize("place", [GROUP, Place.server()], ids=["group DM", "server"])
async def test_a_warning_is_deleted_when_the_game_moves_on(stage, place):
    table = await under_way(stage, place)
    await stage.pass_time(130)
    await stage.restart()
    assert len(stage.public()) == 2
    await stage.press(1, table, "Stand")
    assert stage.public() == [table] and stage.pinged() == [[1]]


async def test_a_partys_warning_is_deleted_when_its_deal_ends(stage):
    message = await stage.party([1, 2], minutes=5)
    await stage.fill(1, stage.private(1)[0])
    await stage.pass_time(130)
    assert stage.public() == [message] and stage.pinged() == [[2]]


async def test_an_idle_bot_leaves_its_database_alone_until_a_deadline(stage, monkeypatch):
    stage.now += 3600 - stage.now % 3600
    invitation = (await stage.command(1, "duel")).message
    await stage.pass_time(30)
    database = stage.bot.service._transactions._database
    transaction, began = database.transaction, []
    monkeypatch.setattr(
        database, "transaction", lambda **how: began.append(1) or transaction(**how)
    )
    await stage.pass_time(265)
    assert began == []
    await stage.pass_time(5)
    assert "lapsed" in invitation.text
    await stage.pass_time(600)
    began.clear()
    await stage.pass_time(2690)
    assert began == []
    await stage.pass_time(15)
    assert began


async def test_the_edit_that_gives_time_back_does_not_itself_stop_the_clock(stage, standin):
    """After a long outage every table needs an edit, so each waits in a queue."""
    await under_way(stage)
    await stage.restart(down_for=3600)
    for _ in range(20):
        queue = standin.hang("/channels/", method="PATCH")
        await stage.pass_time(15, wait=False)
        queue.release()
        standin.faults.clear()
        await stage.idle()
        await stage.pass_time(5, wait=False)
    await stage.idle()
    assert await duel_status(stage) == ("over", 2)
