import pytest
from simcord.builders import UserHandle

from bot.service import Unavailable
from tests.support.world import Seen


async def seated(world, **options):
    table = await world.command(world.first, "duel", opponent=world.second, **options)
    await world.press(world.second, table, "Accept")
    return table


def pings(world):
    """Whom each new message was allowed to notify."""
    payloads = (
        (request.json or {}).get("data") or request.json or {}
        for request in world.env.http_requests
        if not isinstance(request.json, list)
    )
    allowed = [payload["allowed_mentions"] for payload in payloads if "components" in payload]
    assert all(mentions["parse"] == [] for mentions in allowed)
    return [int(user) for mentions in allowed for user in mentions.get("users", [])]


async def test_the_reference_game_on_two_private_panels(world, draws):
    draws += [9, 6, 10, 4, 8]
    table = await seated(world)
    players = (world.first, world.second)
    panels = [world.panels(player)[0] for player in players]
    scores = [0, 0, 9, 6, 19, 10, 19, 18]
    for turn, label in enumerate(["Hit"] * 4 + ["Stand", "Hit", "Stand", "Stand"]):
        mine, theirs = panels[turn % 2], panels[1 - turn % 2]
        assert f"Score: {scores[turn]}\n" in mine.text and not theirs.buttons
        assert f"{players[turn % 2].mention} to play" in table.text
        await world.press(players[turn % 2], mine, label)
    assert f"{world.first.mention} wins!**\nBoth stood: 19 beats 18" in table.text
    assert table.alt_texts == ["Player 1: 9, 10; score 19. Player 2: 6, 4, 8; score 18."]
    assert f"{world.first.mention} 1–0 {world.second.mention}" in table.text
    assert [len(world.panels(player)) for player in players] == [1, 1]
    assert all("wins!" in panel.text and not panel.buttons for panel in panels)
    assert pings(world) == [world.second.id]


async def test_casino_shows_one_card_and_labels_a_soft_score(world, draws):
    draws += [1, 13, 6, 5]
    table = await seated(world, rules="Casino")
    assert "`A` `?`" in table.text and "`K` `?`" in table.text
    assert "`A` `6`\n## Score: 17 (soft)" in world.panels(world.first)[0].text


async def test_the_context_menu_challenges(world):
    result = await world.first.context_menu(world.channel, "Challenge to blackjack", world.second)
    assert list(Seen(world.env, result.response).buttons) == ["Accept", "Decline", "Withdraw"]


async def test_repeating_a_challenge_pings_nobody_again(world):
    await world.command(world.first, "duel", opponent=world.second)
    again = await world.command(world.first, "duel", opponent=world.second)
    await world.press(world.first, again, "Withdraw")
    assert "withdrew" in again.text
    await world.command(world.first, "duel", opponent=world.second, rules="Casino")
    assert pings(world) == [world.second.id]


async def test_a_challenge_never_blocks_its_target(world):
    waiting = await world.command(world.first, "duel", opponent=world.second)
    other = await world.command(world.second, "duel", opponent=world.third)
    await world.press(world.third, other, "Accept")
    assert "to play" in other.text
    assert "another duel" in (await world.press(world.second, waiting, "Accept")).text
    await world.press(world.second, waiting, "Decline")
    assert "declined" in waiting.text and not waiting.buttons


async def test_anyone_may_accept_an_open_challenge_but_never_a_third(world):
    table = await world.command(world.first, "duel")
    accept = table.buttons["Accept"]
    assert (await world.press(world.first, table, "Accept")).is_private
    assert (await world.press(world.third, table, "Withdraw")).is_private
    await world.press(world.second, table, "Accept")
    late = await world.press_id(world.third, table, accept)
    assert late.is_private and "two other players" in late.text


async def test_yourself_and_other_bots_are_refused(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    for target, why in (world.first, "yourself"), (robot, "Other bots"):
        answer = await world.command(world.first, "duel", opponent=target)
        assert answer.is_private and why in answer.text
    assert not (await world.stored())["duels"]


async def test_a_challenge_lapses_after_five_minutes(world):
    table = await world.command(world.first, "duel", opponent=world.second)
    await world.env.advance_time(290)
    assert "Accept" in table.buttons
    await world.env.advance_time(20)
    assert "lapsed" in table.text and not table.buttons


async def test_a_bystander_or_a_player_out_of_turn_changes_nothing(world):
    table = await seated(world)
    before = await world.stored()
    for member, label in (world.third, "Hit"), (world.third, "My hand"), (world.second, "Hit"):
        answer = await world.press(member, table, label)
        assert answer.is_private and "Score" not in answer.text
    assert await world.stored() == before


@pytest.mark.parametrize("second_label", ["Hit", "Stand"])
async def test_two_presses_on_one_turn_make_one_move(world, draws, second_label):
    draws += [5, 5]
    table = await seated(world)
    before = table.buttons
    await world.press_id(world.first, table, before["Hit"])
    await world.press_id(world.first, table, before[second_label])
    assert (await world.stored())["duels"][0]["actions"] == "hit"
    assert f"{world.second.mention} to play" in table.text
    assert len(world.panels(world.first)) == 1


async def test_my_hand_brings_the_panel_back_after_a_restart(world, draws):
    draws += [7, 8]
    table = await seated(world)
    await world.press(world.first, table, "Hit")
    await world.restart()
    await world.press(world.first, table, "My hand")
    mine = await world.press(world.first, table, "My hand")
    assert mine.is_private and "Score: 7" in mine.text
    assert len(world.panels(world.first)) == 2  # The one from before the restart is out of reach.
    await world.press(world.second, table, "Hit")
    assert "Your turn" in mine.text
    tokens = [interaction.token for interaction in world.env.backend.interactions.values()]
    stored = str(await world.stored())
    assert tokens and not any(token in stored for token in tokens)


async def test_an_old_panel_still_moves_the_table_after_a_restart(world):
    table = await seated(world)
    await world.restart()
    await world.press(world.first, world.panels(world.first)[0], "Stand")
    assert f"{world.second.mention} to play" in table.text


async def test_ten_sweeps_and_a_restart_give_one_result_and_one_notice(world):
    table = await seated(world)
    await world.env.advance_time(175)
    assert "to play" in table.text
    world.env.backend.delete_message(world.channel.id, table.id)
    await world.env.advance_time(60)
    await world.restart()
    await world.env.advance_time(300)
    (notice,) = world.public()
    assert f"{world.second.mention} wins!**\n{world.first.mention} ran out of time" in notice.text
    assert [(r["wins"], r["losses"]) for r in (await world.stored())["records"]] == [(0, 1), (1, 0)]


async def test_the_bots_downtime_forfeits_nobody(world):
    table = await seated(world)
    await world.restart(down_for=3600)
    await world.env.advance_time(170)
    assert "to play" in table.text
    await world.env.advance_time(30)
    assert "ran out of time" in table.text


async def test_a_dropped_gateway_forfeits_nobody(world):
    table = await seated(world)
    world.env.bot.dispatch("shard_disconnect", 0)
    await world.env.advance_time(400)
    world.env.bot.dispatch("shard_resumed", 0)
    await world.env.advance_time(60)
    assert "to play" in table.text


async def test_a_failing_database_forfeits_nobody(world, complaints):
    def fail(tx):
        tx.exec_driver_sql("SELECT * FROM nowhere")

    table = await seated(world)
    await world.env.advance_time(150)
    with pytest.raises(Unavailable):
        await world.service.run(fail)
    await world.env.advance_time(150)
    assert "to play" in table.text


async def test_challenging_the_bot_in_a_server_starts_at_once_with_a_panel(world):
    dealer = UserHandle(world.env, world.env.backend.bot_user)
    table = await world.command(world.first, "duel", opponent=dealer)
    assert f"{world.first.mention} to play" in table.text
    assert "Hit" in world.panels(world.first)[0].buttons and not pings(world)


async def test_the_command_brings_back_a_deleted_table(world):
    table = await seated(world)
    world.env.backend.delete_message(world.channel.id, table.id)
    await world.press(world.first, world.panels(world.first)[0], "Stand")
    table = await world.command(world.second, "duel")
    await world.press(world.second, world.panels(world.second)[0], "Stand")
    assert "draw" in table.text


async def test_a_table_posted_again_retires_the_old_one(world):
    old = await seated(world)
    new = await world.command(world.first, "duel")
    assert not old.buttons and f"/{new.id})" in old.text
    assert len(world.panels(world.first)) == 1


async def test_forgetting_a_player_in_mid_duel_tells_the_opponent(world):
    table = await seated(world)
    await world.press(world.first, await world.command(world.first, "forget-me"), "Delete my data")
    assert table.text == f"**{world.second.mention} wins!** The other player left."
    assert not table.buttons and not world.panels(world.second)


async def test_a_rematch_needs_both_and_swaps_who_starts(world):
    table = await seated(world)
    await world.press(world.first, table, "Stand")
    await world.press(world.second, table, "Stand")
    rematch = table.buttons["Rematch"]
    for _ in range(2):
        await world.press(world.first, table, "Rematch")
    assert "offers a rematch" in table.text
    for _ in range(2):
        await world.press_id(world.second, table, rematch)
    assert f"**Player 1** {world.second.mention}" in table.text
    assert len((await world.stored())["duels"]) == 2
    (panel,) = world.panels(world.second)
    assert "Your turn" in panel.text


async def test_the_dealer_plays_at_once_and_is_counted_apart(world, draws):
    draws += [10, 2, 10, 2, 10, 7]
    user = world.env.create_user("alone")
    table = Seen(world.env, (await user.slash("duel")).response)
    assert "can't see your secret cards" in table.text
    for _ in range(3):
        await world.press(user, table, "Hit")
    assert "went bust with 30" in table.text
    (record,) = (await world.stored())["records"]
    assert (record["dealer_losses"], record["losses"]) == (1, 0)
    await world.press(user, table, "Rematch")
    assert f"**Player 2** {user.mention}" in table.text and f"{user.mention} to play" in table.text


@pytest.mark.parametrize("name", ["@everyone", "**x**", "مرحبا", "玩家", "🂡🎉"])
async def test_a_name_never_reaches_a_message_or_a_picture(world, name):
    world.first = world.member(name, nick=name)
    table = await seated(world)
    await world.command(world.first, "solitaire")
    await world.command(world.first, "stats")
    assert world.first.mention in table.text
    assert all(name not in str(message.stored.components) for message in world.public())
    assert pings(world) == [world.second.id]
    assert name not in str(await world.stored())
