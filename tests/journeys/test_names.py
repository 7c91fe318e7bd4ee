import re

import pytest

pytestmark = pytest.mark.usefixtures("known_deck")


async def test_lists_show_the_name_last_seen_and_a_mention_until_there_is_one(world):
    await world.play(world.first, "daily")
    await world.service.run(lambda tx: tx.exec_driver_sql("DELETE FROM members"))
    assert f"{world.first.mention} 🥇" in (await world.command(world.second, "leaderboard")).text
    world.env.backend.get_guild(world.guild.id).members[world.first.id].nick = "@everyone *A*"
    await world.command(world.first, "stats")
    table = await world.command(world.second, "leaderboard")
    assert r"\@everyone \*A\* 🥇" in table.text and not world.pings()


async def test_forgetting_deletes_the_name_and_coming_back_stores_it_again(world):
    await world.command(world.first, "solitaire")
    await world.forget(world.first)
    assert "Ann" not in str(await world.stored())
    await world.command(world.first, "solitaire")
    assert [member["name"] for member in (await world.stored("members"))] == ["Ann"]


async def test_only_a_private_list_says_you(world):
    await world.play(world.first, "daily")
    assert "**You**" not in (await world.command(world.first, "leaderboard")).text
    assert "**You**" in (await world.command(world.first, "leaderboard", private=True)).text


async def test_two_members_called_alike_differ_in_a_party_and_emoji_stay_whole(world):
    for member in world.first, world.second:
        world.env.backend.get_guild(world.guild.id).members[member.id].nick = "Al 👩\u200d💻"
    party = await world.command(world.first, "party", deals=1)
    await world.press(world.second, party, "Join")
    await world.press(world.first, party, "Start")
    for member in world.first, world.second:
        await world.fill(member, world.private(member, "Place the")[-1])
    await world.pass_time(5)
    ranked = re.findall("` Al 👩\u200d💻#(\\d+) 🥇$", world.public()[-1].text, re.MULTILINE)
    assert len(set(ranked)) == 2
