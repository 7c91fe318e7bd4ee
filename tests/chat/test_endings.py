"""Cups, nights and posts whose last step is an awkward one."""

from datetime import UTC, datetime

from tests.support.payloads import CHANNEL_ID, Channel


async def wait(stage, minutes):
    for _ in range(minutes):
        stage.now += 55
        await stage.pass_time(5)


async def board_of(stage, user):
    call = [message for message in stage.public() if "Play by" in message.text][-1]
    return (await stage.press(user, call, "Play my round")).message


async def cup_of_three(stage):
    """Member 1 has a bye."""
    card = (await stage.command(1, "cup", round=1)).message
    for user in 1, 2, 3:
        await stage.press(user, card, "Join")
    await stage.press(1, card, "Start")
    await stage.pass_time(15)
    return card


async def test_a_finalist_cannot_deny_the_title_by_leaving(stage, known_deck):
    card = await cup_of_three(stage)
    for user in 2, 3:
        await stage.fill(user, await board_of(stage, user))
    await stage.pass_time(20)
    board = await board_of(stage, 1)
    await stage.fill(1, board, range(1, 9))
    await stage.press(2, (await stage.press(2, card, "Leave")).message, "Leave the cup")
    await wait(stage, 2)
    await stage.fill(1, board, range(9, 17))
    await wait(stage, 2)
    assert "user1 wins" in card.text


async def test_a_winner_who_is_not_crowned_is_told_why(stage, known_deck):
    card = await cup_of_three(stage)
    await stage.fill(2, await board_of(stage, 2), range(1, 6))
    await wait(stage, 62)
    await stage.fill(1, await board_of(stage, 1), range(1, 16))
    await wait(stage, 63)
    assert "no champion" in card.text and stage.pinged()[-1] == [1]
    assert "must finish a board" in stage.public()[-1].text


async def test_choosing_the_channel_that_has_todays_post_adds_no_second(stage):
    await stage.play(2, "daily")
    await stage.pass_time(10)
    await stage.command(1, "settings", recap_channel=Channel(CHANNEL_ID), recap_hour=0)
    await stage.pass_time(20)
    assert len([message for message in stage.public() if "Daily deal" in message.text]) == 1


async def test_a_night_that_is_moved_before_its_skipped_week_can_be_skipped(stage):
    stage.now = datetime(2027, 1, 9, 12, tzinfo=UTC).timestamp()  # A Saturday.
    panel = (await stage.command(1, "game-night", day=0, time="20:00")).message
    await stage.press(1, panel, "Skip next")
    panel = (await stage.command(1, "game-night", day=6, time="20:00")).message
    await stage.press(1, panel, "Skip next")
    assert f"Skipped: <t:{int(stage.now) + 32 * 3600}:f>" in panel.text


async def test_todays_post_follows_a_cup_from_its_sign_up_to_its_end(stage):
    stage.now = datetime(2027, 1, 9, 12, tzinfo=UTC).timestamp()
    await stage.command(1, "settings", recap_channel=Channel(CHANNEL_ID))
    await stage.pass_time(15)
    [post] = stage.public()
    card = await cup_of_three(stage)
    assert "`/cup` round ends" in post.text
    await stage.press(1, (await stage.press(1, card, "Cancel")).message, "Cancel the cup")
    await stage.pass_time(15)
    assert "cup" not in post.text
