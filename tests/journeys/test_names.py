import pytest

pytestmark = pytest.mark.usefixtures("known_deck")


async def test_lists_show_the_name_last_seen_and_a_mention_until_there_is_one(world):
    await world.play(world.first, "daily")
    await world.service.run(lambda tx: tx.exec_driver_sql("DELETE FROM members"))
    assert f"🥇 {world.first.mention}" in (await world.command(world.second, "leaderboard")).text
    world.env.backend.get_guild(world.guild.id).members[world.first.id].nick = "@everyone *A*"
    await world.command(world.first, "stats")
    table = await world.command(world.second, "leaderboard")
    assert r"🥇 \@everyone \*A\*" in table.text and not world.pings()


async def test_forgetting_deletes_the_name_and_coming_back_stores_it_again(world):
    await world.command(world.first, "solitaire")
    await world.forget(world.first)
    assert "Ann" not in str(await world.stored())
    await world.command(world.first, "solitaire")
    assert [member["name"] for member in (await world.stored())["members"]] == ["Ann"]


async def test_only_a_private_list_says_you(world):
    await world.play(world.first, "daily")
    assert "(you)" not in (await world.command(world.first, "leaderboard")).text
    assert "(you)" in (await world.command(world.first, "leaderboard", private=True)).text
