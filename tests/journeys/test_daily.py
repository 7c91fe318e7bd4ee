import re

import pytest

from tests.support.games import SCORE

pytestmark = pytest.mark.usefixtures("known_deck")
DAY = 86_400


async def test_the_board_is_private_has_no_hints_and_resumes(world):
    board = await world.play(world.first, "daily", slots=[1])
    assert board.is_private and "Hint" not in board.buttons
    forged = board.buttons["Quit"].replace("ask", "hint")
    assert "no hints" in (await world.press_id(world.first, board, forged)).text
    assert "2 of Hearts" in (await world.command(world.first, "daily")).text


async def test_afterwards_the_command_shows_result_rank_and_next_deal(world):
    await world.play(world.first, "daily")
    await world.play(world.second, "daily", slots=range(16, 0, -1))
    again = await world.command(world.first, "daily")
    assert f"{SCORE} points" in again.text and "rank **1** of 2" in again.text
    assert "Next deal <t:1767312000:R>" in again.text


@pytest.mark.parametrize(("days", "verdict"), [(1, "46 points"), (2, "isn't ranked")])
async def test_a_game_finished_on_a_later_day_offers_the_new_deal(world, days, verdict):
    board = await world.play(world.first, "daily", slots=range(1, 16))
    world.jump(days * DAY)
    await world.fill(world.first, board, [16])
    assert verdict in board.text and ("Share" in board.buttons) == (days == 1)
    today = await world.press(world.first, board, "Play today's deal")
    assert today.is_private and f"{1 + days} January" in today.text and "01" in today.buttons


async def test_quitting_uses_up_the_try(world):
    board = await world.command(world.first, "daily")
    await world.press(world.first, board, "Quit")
    assert "one try" in board.text
    await world.press(world.first, board, "Quit game")
    again = await world.command(world.first, "daily")
    assert "is spent" in again.text and list(again.buttons) == ["Another game"]


async def test_share_posts_once_with_no_cards_and_a_button_for_anyone(world):
    board = await world.play(world.first, "daily")
    share = board.buttons["Share"]
    card = await world.press(world.first, board, "Share")
    assert board.rows[0][-1] == "Shared ✓" and "Shared ✓" not in board.buttons
    await world.press_id(world.first, board, share)
    assert [message.id for message in world.public()][1:] == [card.id]
    assert "Par " in card.text and "1-day streak" in card.text and card.stored.attachments
    assert not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", card.text + card.alt_texts[0])
    theirs = await world.press(world.second, card, "Play today's deal")
    assert theirs.is_private and "Daily deal" in theirs.text and "01" in theirs.buttons


async def test_one_public_card_follows_the_day_and_its_unrankings(world):
    await world.play(world.first, "daily")
    (card,) = world.public()
    board = await world.press(world.second, card, "Play")
    await world.fill(world.second, board, range(16, 0, -1))
    await world.pass_time(5)
    assert "Ann 🥇" in card.text and "Bob 🥈" in card.text and board.is_private
    await world.command(world.admin, "unrank", member=world.first)
    await world.pass_time(5)
    assert "Ann" not in card.text and "Bob 🥇" in card.text
    assert len(world.public()) == 1 and world.pings() == []


async def test_the_daily_works_where_the_card_is_refused(world):
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=100)
    for member in world.first, world.second:
        assert f"{SCORE} points" in (await world.play(member, "daily")).text
        await world.pass_time(30)
    assert world.public() == []


async def test_a_deleted_card_stays_away(world):
    await world.play(world.first, "daily")
    world.env.backend.delete_message(world.channel.id, world.public()[0].id)
    for member in world.second, world.third:
        assert f"{SCORE} points" in (await world.play(member, "daily")).text
        await world.pass_time(30)
    assert world.public() == []


async def test_forget_me_asks_first_and_buys_no_second_try(world):
    await world.play(world.first, "daily")
    question = await world.command(world.first, "forget-me")
    await world.press(world.first, question, "Keep it")
    assert str(world.first.id) in str(await world.stored())
    question = await world.command(world.first, "forget-me")
    await world.press(world.first, question, "Delete my data")
    assert str(world.first.id) not in str(await world.stored())
    assert "had your try" in (await world.command(world.first, "daily")).text


async def test_a_servers_data_goes_thirty_days_after_removal(world):
    await world.play(world.first, "daily")
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.skip(29 * DAY)
    assert await world.stored("solitaires")
    await world.skip(DAY + 10)
    assert str(world.guild.id) not in str(await world.stored())


async def test_an_outage_is_not_a_removal(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.skip(3660)
    assert world.env.bot.get_guild(world.guild.id).unavailable
    assert [guild["left_at"] for guild in (await world.stored("guilds"))] == [None]


async def test_nobody_whose_try_is_spent_is_told_to_finish_a_daily(world):
    board = await world.command(world.first, "daily")
    assert "to join" in (await world.command(world.first, "leaderboard")).text
    for label in "Quit", "Quit game":
        await world.press(world.first, board, label)
    assert "to join" not in (await world.command(world.first, "leaderboard")).text
    await world.forget(world.first)
    assert "to join" not in (await world.command(world.first, "leaderboard")).text
