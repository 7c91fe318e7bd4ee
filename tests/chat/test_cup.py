"""A cup against the stand-in, through a restart and a deleted card."""

import re

from tests.support.payloads import Place


async def test_a_cup_outlives_a_restart_and_its_card(stage, standin, known_deck):
    card = (await stage.command(1, "cup", round=1)).message
    for user in 1, 2, 3:
        await stage.press(user, card, "Join")
    await stage.press(1, card, "Start")
    await stage.pass_time(5)
    del standin.messages[card["id"]]
    await stage.restart(down_for=2 * 3600)
    for winner, loser in (3, 2), (3, 1):
        await stage.pass_time(10)
        call = [message for message in stage.public() if "Play by" in message.text][-1]
        for user, slots in (winner, range(1, 17)), (loser, range(16, 0, -1)):
            board = (await stage.press(user, call, "Play my round")).message
            await stage.fill(user, board, slots)
    await stage.pass_time(20)
    assert sorted(map(sorted, stage.pinged())) == [[1, 2, 3], [1, 3], [3]]
    texts = [message.text for message in stage.public()]
    assert len(texts) == 4 and any("**user3 wins.**" in text for text in texts)
    assert not [row for row in await stage.stored("owed") if row["kind"].startswith("cup")]


async def begun(stage, place):
    card = (await stage.command(1, "cup", place, round=1)).message
    for user in 1, 2, 3:
        await stage.press(user, card, "Join")
    await stage.press(1, card, "Start")


def deadline_in(call):
    return int(re.search(r"<t:(\d+):f>", call.text)[1])


async def test_a_round_whose_ping_is_refused_for_minutes_pings_late_and_keeps_its_time(
    stage, standin
):
    standin.fail(r"/channels/\d+/messages$", 503, method="POST", times=1000)
    await begun(stage, Place.server())
    await stage.pass_time(150)
    standin.faults.clear()
    while not stage.pinged():
        await stage.pass_time(5)
    assert sorted(*stage.pinged()) == [1, 2, 3]
    assert deadline_in(stage.public()[-1]) == int(stage.now) + 3600


async def test_in_another_channel_the_round_is_announced_again_with_its_remaining_time(
    stage, standin
):
    await begun(stage, Place.server(channel_id=31))
    await stage.pass_time(20)
    standin.delete_channel(31)
    for _ in range(3):
        stage.now += 3600
        await stage.pass_time(10)
    assert "channel was deleted" in (await stage.command(1, "settings")).text
    await stage.command(1, "cup")
    await stage.pass_time(20)
    assert list(map(sorted, stage.pinged())) == [[1, 2, 3]] * 2
    assert 3500 < deadline_in(stage.public()[-1]) - stage.now <= 3600
