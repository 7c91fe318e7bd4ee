import re

import discord
import pytest

from tests.support.games import SCORE

pytestmark = pytest.mark.usefixtures("known_deck")
DAY = 86_400


async def play(world, member, slots=range(1, 17)):
    board = await world.command(member, "daily")
    await world.fill(member, board, slots)
    return board


@pytest.fixture
def admin(world):
    role = world.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return world.member("admin", roles=[role])


async def test_the_board_is_private_has_no_hints_and_resumes(world):
    board = await play(world, world.first, [1])
    assert board.is_private and "Hint" not in board.buttons
    forged = board.buttons["Quit"].replace("ask", "hint")
    assert "no hints" in (await world.press_id(world.first, board, forged)).text
    assert "2 of Hearts" in (await world.command(world.first, "daily")).text


async def test_afterwards_the_command_shows_result_rank_and_next_deal(world):
    await play(world, world.first)
    await play(world, world.second, range(16, 0, -1))
    again = await world.command(world.first, "daily")
    assert f"{SCORE} points" in again.text and "Rank **1** of 2" in again.text
    assert "Next deal <t:1767312000:R>" in again.text


@pytest.mark.parametrize(("days", "verdict"), [(1, "Rank **1** of 1"), (2, "isn't ranked")])
async def test_a_game_finished_on_a_later_day_offers_the_new_deal(world, days, verdict):
    board = await play(world, world.first, range(1, 16))
    world.env.backend.advance_clock(days * DAY)
    await world.fill(world.first, board, [16])
    assert verdict in board.text and ("Share" in board.buttons) == (days == 1)
    today = await world.press(world.first, board, "Play today's")
    assert today.is_private and f"{1 + days} January" in today.text and "01" in today.buttons


async def test_quitting_uses_up_the_try(world):
    board = await world.command(world.first, "daily")
    await world.press(world.first, board, "Quit")
    assert "one try" in board.text
    await world.press(world.first, board, "Quit game")
    again = await world.command(world.first, "daily")
    assert "You quit" in again.text and not again.buttons


async def test_share_posts_once_with_no_cards_and_a_button_for_anyone(world):
    board = await play(world, world.first)
    card = await world.press(world.first, board, "Share")
    assert "already shared" in (await world.press(world.first, board, "Share")).text
    assert [message.id for message in world.public()] == [card.id]
    assert "🟩🟩🟩🟨 rows\n🟪🟩🟨🟥⬜ columns" in card.text
    assert "Par " in card.text and "1-day streak" in card.text
    assert not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", card.text) and not card.stored.attachments
    theirs = await world.press(world.second, card, "Play")
    assert theirs.is_private and world.second.mention in theirs.text and "01" in theirs.buttons


async def test_a_share_that_could_not_be_posted_can_be_tried_again(world, complaints):
    board = await play(world, world.first)
    world.env.inject_error("POST", "/interactions/*", status=500, times=1)
    world.env.inject_error("POST", "/webhooks/*", status=500, times=1)
    assert "couldn't post" in (await world.press(world.first, board, "Share")).text
    assert len(complaints.take()) == 1
    assert not (await world.press(world.first, board, "Share")).is_private


async def test_empty_tables_say_how_to_get_on_them(world):
    table = await world.command(world.first, "leaderboard")
    for label in "Today", "Week", "All", "Duels":
        await world.press(world.first, table, label)
        assert ("`/duel`" if label == "Duels" else "`/daily`") in table.text
    assert "`/solitaire`" in (await world.command(world.first, "stats")).text


async def test_the_leaderboard_pages_and_always_shows_your_row(world, monkeypatch):
    monkeypatch.setattr("bot.service.standings.PAGE", 2)
    monkeypatch.setattr("bot.ui.records.PAGE", 2)
    await play(world, world.first)
    await play(world, world.second)
    await play(world, world.third, range(16, 0, -1))
    table = await world.command(world.third, "leaderboard")
    assert table.text.count("🥇") == 2 and f"⋯\n🥉 {world.third.mention}" in table.text
    copy = await world.press(world.first, table, "Next")
    assert copy.is_private and "Back" not in table.buttons
    await world.press(world.third, table, "Next")
    assert "🥇" not in table.text and "Next" not in table.buttons


async def test_stats_show_another_members_records(world):
    await play(world, world.first)
    stats = await world.command(world.second, "stats", member=world.first)
    assert f"Best **{SCORE}** · mean **{SCORE}.0**\nMean against par **" in stats.text
    assert stats.alt_texts == ["Games by score. 45–49: 1."]


async def test_settings_take_a_time_zone(world, admin):
    choices = await admin.autocomplete(world.channel, "settings", "timezone", "new y")
    assert [choice["value"] for choice in choices] == ["America/New_York"]
    assert "`UTC`" in (await world.command(admin, "settings")).text
    assert "don't know" in (await world.command(admin, "settings", timezone="../etc")).text
    assert "`Asia/Tokyo`" in (await world.command(admin, "settings", timezone="tokyo")).text


async def test_a_recap_channel_must_let_the_bot_post(world, admin):
    denied = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = world.guild.create_text_channel("closed", overwrites=denied)
    assert "can't post" in (await world.command(admin, "settings", recap_channel=closed)).text


async def test_the_recap_posts_once_and_not_after_an_empty_day(world, admin):
    await world.command(admin, "settings", recap_channel=world.channel)
    await play(world, world.first)
    await world.restart(down_for=DAY + 900)
    await world.restart()
    await world.env.advance_time(120)
    (recap,) = world.public()
    assert f"🥇 {world.first.mention}" in recap.text and "Par was" in recap.text
    assert list(recap.buttons) == ["Play"]
    await world.restart(down_for=DAY)
    assert len(world.public()) == 1


async def test_a_deleted_recap_channel_switches_the_recap_off(world, admin):
    doomed = world.guild.create_text_channel("doomed")
    await world.command(admin, "settings", recap_channel=doomed)
    await play(world, world.first)
    world.env.backend.delete_channel(doomed.id)
    await world.restart(down_for=DAY + 900)
    assert "recap:** off" in (await world.command(admin, "settings")).text


async def test_forget_me_asks_first_and_buys_no_second_try(world):
    await play(world, world.first)
    question = await world.command(world.first, "forget-me")
    await world.press(world.first, question, "Keep it")
    assert str(world.first.id) in str(await world.stored())
    question = await world.command(world.first, "forget-me")
    await world.press(world.first, question, "Delete my data")
    assert str(world.first.id) not in str(await world.stored())
    assert "had your try" in (await world.command(world.first, "daily")).text


async def test_a_servers_data_goes_thirty_days_after_removal(world):
    await play(world, world.first)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.restart(down_for=29 * DAY)
    await world.env.advance_time(600)
    assert (await world.stored())["solitaires"]
    await world.restart(down_for=DAY)
    await world.env.advance_time(600)
    assert not any((await world.stored()).values())


async def test_an_outage_is_not_a_removal(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.env.advance_time(660)
    assert world.env.bot.get_guild(world.guild.id).unavailable
    assert [guild["left_at"] for guild in (await world.stored())["guilds"]] == [None]
