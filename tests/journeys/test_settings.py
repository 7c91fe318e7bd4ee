import discord
import pytest

pytestmark = pytest.mark.usefixtures("known_deck")
DAY = 86_400


def recaps(world):
    return [message for message in world.public() if "Recap of" in message.text]


async def configure(world, **options):
    midnight = {"recap_hour": 0} if "recap_channel" in options else {}
    return await world.command(world.admin, "settings", **options, **midnight)


async def test_a_time_zone_is_found_as_typed_and_today_ends_as_promised(world):
    choices = await world.admin.autocomplete(world.channel, "settings", "timezone", "EST")
    assert choices[0] == {"name": "America/New_York (19:00)", "value": "America/New_York"}
    assert "can't tell" in (await configure(world, timezone="../etc")).text
    answer = await configure(world, timezone="São Paulo")
    assert "Sao Paulo (21:00)" in answer.text and "<t:1767312000:f>" in answer.text
    for typed in "UTC+2", "UTC+02 (02:00)":
        assert "UTC+02 " in (await configure(world, timezone=typed)).text
    assert "York" in (await configure(world, timezone=choices[0]["name"])).text


async def test_only_a_manager_changes_anything_whatever_the_server_allows(world):
    for name in "settings", "unrank":
        world.env.bot.tree.get_command(name).default_permissions = None
    await world.env.bot.tree.sync()
    for name, options in ("settings", {"timezone": "Tokyo"}), ("unrank", {"member": world.second}):
        assert "Manage Server" in (await world.command(world.first, name, **options)).text
    stored = await world.stored()
    assert not stored["unranked"] and "Tokyo" not in str(stored)


async def test_a_servers_defaults_apply_unless_a_member_says_otherwise(world):
    answer = await configure(world, private=True, duel_rules="Casino")
    assert "Saved" in answer.text and "Integrations" in answer.text
    for name in "solitaire", "stats", "leaderboard":
        assert (await world.command(world.first, name)).is_private
        assert not (await world.command(world.first, name, private=False)).is_private
    assert "Casino" in (await world.command(world.first, "duel")).text
    assert "Classic" in (await world.command(world.second, "duel", rules="Classic")).text


async def test_a_recap_channel_must_let_the_bot_post(world):
    denied = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = world.guild.create_text_channel("closed", overwrites=denied)
    assert "can't post" in (await configure(world, recap_channel=closed)).text
    assert "Next post" not in (await configure(world)).text


@pytest.mark.parametrize("kind", ["thread", "voice"])
async def test_threads_and_voice_chats_can_take_the_recap(world, kind):
    if kind == "thread":
        chat = await world.thread()
    else:
        chat = world.guild.create_voice_channel("talk")
    await configure(world, recap_channel=chat)
    await world.play(world.first, "daily")
    await world.skip(900)
    await world.pass_time(5)
    await world.skip(DAY)
    assert len(chat.history()) == 2  # Each day's post.


async def test_the_recap_posts_once_and_not_after_an_empty_day(world):
    await configure(world, recap_channel=world.channel)
    await world.play(world.first, "daily")
    await world.restart(down_for=DAY + 900)
    await world.pass_time(20)
    await world.restart()
    await world.skip(300)
    (recap,) = recaps(world)
    assert "Ann 🥇" in recap.text and "1 January" in recap.text
    await world.skip(DAY)
    assert len(recaps(world)) == 1
    board = await world.press(world.second, recap, "Play")
    assert "**Daily deal, 3 January**" in board.text


async def test_recap_off_stops_it(world):
    await configure(world, recap_channel=world.channel)
    await world.play(world.first, "daily")
    assert (
        "Choose either"
        in (await configure(world, recap_channel=world.channel, recap_off=True)).text
    )
    await configure(world, recap_off=True)
    await world.skip(DAY + 900)
    assert not recaps(world)


async def test_a_recap_that_fails_for_a_passing_reason_is_posted_later(world, monkeypatch):
    monkeypatch.setattr("bot.chat.failures._FIRST_PAUSE", 0)
    await configure(world, recap_channel=world.channel)
    await world.play(world.first, "daily")
    world.env.inject_error("POST", "/channels/*", status=503, times=3)
    await world.skip(DAY + 900)
    assert not recaps(world)
    await world.skip(100)
    await world.skip(100)
    assert len(recaps(world)) == 1


async def test_a_refused_recap_shows_in_settings_and_is_posted_once_that_is_fixed(world):
    await configure(world, recap_channel=world.channel)
    await world.play(world.first, "daily")
    await world.pass_time(5)
    world.env.inject_error("POST", "/channels/*", status=403, code=50001, times=1)
    await world.skip(DAY + 900)
    await world.pass_time(3)
    assert "couldn't post" in (await configure(world)).text and not recaps(world)
    await world.pass_time(50)
    assert "couldn't post" not in (await configure(world)).text and len(recaps(world)) == 1


async def test_a_deleted_recap_channel_switches_the_recap_off_and_says_why(world):
    doomed = world.guild.create_text_channel("doomed")
    await configure(world, recap_channel=doomed)
    await world.play(world.first, "daily")
    world.env.backend.delete_channel(doomed.id)
    await world.skip(DAY + 900)
    assert "⚠️ Its channel was deleted" in (await configure(world)).text


async def test_the_months_last_recap_crowns_a_champion_who_can_be_looked_up(world):
    await configure(world, recap_channel=world.channel)
    await world.skip(30 * DAY)
    await world.play(world.first, "daily")
    await world.play(world.second, "daily", slots=range(16, 0, -1))
    await world.skip(DAY + 900)
    await world.pass_time(15)
    assert f"Champion of January 2026\n👑 <@{world.first.id}>" in recaps(world)[0].text
    assert world.pings() == [world.first.id]
    table = await world.command(world.third, "leaderboard", table=5)
    assert "Bob 🥈" in table.text and "to join" not in table.text
    table = await world.command(world.third, "leaderboard", table=4)
    await world.press(world.third, table, next(t for t in table.buttons if t.startswith("‹")))
    assert "Ann 👑" in table.text and "`10` Bob" in table.text


async def test_unrank_takes_a_member_off_everything_reversibly_and_outlasts_forgetting(world):
    await configure(world, recap_channel=world.channel)
    assert (
        "is not unranked"
        in (await world.command(world.admin, "unrank", member=world.first, undo=True)).text
    )
    await world.command(world.admin, "unrank", member=world.first)
    await world.forget(world.first)
    assert "Rank" not in (await world.play(world.first, "daily")).text
    second = await world.play(world.second, "daily", slots=range(16, 0, -1))
    assert "Ann" not in (await world.press(world.second, second, "Compare")).text
    duel = await world.command(world.first, "duel")
    await world.press(world.second, duel, "Accept")
    await world.press(world.first, duel, "Hit")
    [panel] = world.panels(world.second)
    for label in "Resign", "Yes":
        await world.press(world.second, panel, label)
    for table in 0, 1, 2, 3, 4:
        assert "Ann" not in (await world.command(world.first, "leaderboard", table=table)).text
    assert "Unranked: Ann" in (await configure(world, first_to=1)).text
    await world.skip(DAY + 900)
    assert "Bob 🥇" in recaps(world)[0].text
    await world.command(world.admin, "unrank", member=world.first, undo=True)
    assert "Ann 🥇" in (await world.command(world.first, "leaderboard", table=4)).text


async def test_a_game_night_is_set_with_a_bare_hour_and_opens_by_itself(world):
    role = world.guild.create_role("players", mentionable=True)
    answer = await world.command(world.admin, "game-night", day=3, time="8", role=role)
    await world.press(world.admin, answer, "🌙 20:00")
    assert "Thursday, 20:00" in answer.text and "⚠️" not in (await configure(world)).text
    await world.skip(19 * 3600 + 50 * 60)
    (lobby,) = world.public()
    assert f"<@&{role.id}>" in lobby.text and "Join" in lobby.buttons
    world.env.backend.delete_channel(world.channel.id)
    elsewhere = world.guild.create_text_channel("elsewhere")
    assert "channel was deleted" in (await configure(world, channel=elsewhere)).text
