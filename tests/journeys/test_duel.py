import pytest

from bot.db.database import Unavailable
from tests.support.world import Seen


async def seated(world, **options):
    table = await world.command(world.first, "duel", opponent=world.second, **options)
    await world.press(world.second, table, "Accept")
    return table


async def drawn(world):
    table = await seated(world)
    for player in world.first, world.second:
        await world.press(player, table, "Stand")
    return table


async def resign(world, member, panel):
    for label in "Resign", "Yes":
        await world.press(member, panel, label)


async def tallies(world):
    return [(record["wins"], record["losses"]) for record in (await world.stored("records"))]


async def test_the_reference_game_on_two_private_panels(world, draws):
    draws += [9, 6, 10, 4, 8]
    table = await seated(world)
    players = (world.first, world.second)
    panels = [world.panels(player)[0] for player in players]
    scores = [0, 0, 9, 6, 19, 10, 19, 18]
    for turn, label in enumerate(["Hit"] * 4 + ["Stand", "Hit", "Stand", "Stand"]):
        mine, theirs = panels[turn % 2], panels[1 - turn % 2]
        assert f"**Score: {scores[turn]}**" in mine.text
        assert list(theirs.buttons) == ["Resign", "Rules"]
        assert f"{('Ann', 'Bob')[turn % 2]} to play" in table.text
        await world.press(players[turn % 2], mine, label)
    assert "Ann wins!**\n🏅 **First win**\nWon by one: 19 beats 18" in table.text
    assert table.alt_texts == ["Ann: 9, 10; total 19. Bob: 6, 4, 8; total 18."]
    assert "Ann 1–0 Bob" in table.text
    assert [len(world.private(player)) for player in players] == [1, 1]
    assert [panel.text.splitlines()[0] for panel in panels] == ["## You win!", "## You lose"]
    assert all(list(panel.buttons) == ["Rematch"] for panel in panels)
    assert world.pings() == [world.second.id]


async def test_casino_shows_one_card_and_labels_a_soft_score(world, draws):
    draws += [1, 13, 6, 5]
    table = await seated(world, rules="Casino")
    assert table.alt_texts == ["Ann: Ace, 1 card face down. Bob: King, 1 card face down."]
    (panel,) = world.panels(world.first)
    assert panel.alt_texts == ["Bob: King, 1 card face down. You: Ace, 6; total 17 (soft)."]
    assert "Score: 17 (soft)" in panel.text


async def test_a_match_is_one_result_and_survives_a_restart_at_every_step(world, draws):
    draws += [10, 10, 5, 10]
    table = await seated(world, first_to=2)
    ann, bob = world.first, world.second
    hands = [
        [(ann, "Hit"), (bob, "Stand"), (ann, "Stand")],
        [(bob, "Stand"), (ann, "Stand")],
        [(ann, "Stand"), (bob, "Hit"), (ann, "Stand"), (bob, "Stand")],
        [(bob, "Hit"), (ann, "Hit"), (bob, "Stand"), (ann, "Stand")],
    ]
    for hand, score in zip(hands, ["1–0", "1–0", "1–1", "2–1"], strict=True):
        assert not await tallies(world)
        for player, label in hand:
            await world.restart(down_for=5)
            (panel,) = world.panels(player)
            assert "Your turn" in panel.text
            await world.press(player, panel, label)
        assert table.alt_texts[0].endswith(score) or f"Ann {score} Bob" in table.text
    assert "`1.` Ann · 10–0\n`2.` Draw · 0–0\n`3.` Bob · 10–0\n`4.` Ann · 10–5" in table.text
    assert "Head to head: Ann 1–0 Bob" in table.text and await tallies(world) == [(1, 0), (0, 1)]
    assert "Won 2–1" in (await world.command(ann, "history")).text


async def test_a_match_against_the_dealer_is_one_message(world, draws):
    draws += [10] * 11
    game = await world.command(world.first, "duel", opponent=world.dealer, first_to=2)
    for label in "Hit to 12", "Hit":
        await world.press(world.first, game, label)
    assert "Dealer won hand 1" in game.text and "Match point" in game.text
    await world.press(world.first, game, "Resign")
    await world.press(world.first, game, "No, keep playing")
    for label in "Hit to 12", "Hit":
        await world.press(world.first, game, label)
    assert game.text.startswith("### **Dealer wins!**\n**Ann 0–2 Dealer**")
    assert [message.id for message in world.public()] == [game.id]
    assert not world.private(world.first)


async def test_an_invitation_explains_the_rules_to_anyone(world):
    rules = await world.press(world.third, await world.command(world.first, "duel"), "Rules")
    assert rules.is_private
    assert all(words in rules.text for words in ("21", "Two Stands", "asked again", "no deck"))


async def test_the_context_menu_invites(world):
    result = await world.first.context_menu(world.channel, "Challenge to blackjack", world.second)
    assert list(Seen(world.env, result.response).buttons) == [
        "Accept",
        "Decline",
        "Withdraw",
        "Rules",
    ]


async def test_repeating_an_invitation_renews_it_and_pings_nobody_again(world):
    first = await world.command(world.first, "duel", opponent=world.second)
    world.jump(200)
    again = await world.command(world.first, "duel", opponent=world.second)
    assert "continues here" in first.text
    world.jump(200)
    await world.pass_time(10)
    await world.press(world.first, again, "Withdraw")
    assert "withdrew" in again.text
    await world.command(world.first, "duel", opponent=world.second, rules="Casino")
    assert world.pings() == [world.second.id]


@pytest.mark.parametrize(("seconds", "is_pinged"), [(15, False), (25, True)])
async def test_a_late_acceptance_pings_the_player_who_was_waiting_once(world, seconds, is_pinged):
    table = await world.command(world.first, "duel")
    accept = table.buttons["Accept"]
    world.jump(seconds)
    for _ in range(2):
        await world.press_id(world.second, table, accept)
    assert world.pings() == ([world.first.id] if is_pinged else [])


async def test_a_late_rematch_pings_whoever_offered_it(world):
    table = await drawn(world)
    await world.press(world.first, table, "Rematch")
    world.jump(25)
    await world.press(world.second, world.private(world.second)[0], "Rematch")
    assert world.pings() == [world.second.id, world.first.id] and "Bob to play" in table.text


async def test_an_invitation_never_blocks_its_target(world):
    waiting = await world.command(world.first, "duel", opponent=world.second)
    other = await world.command(world.second, "duel", opponent=world.third)
    await world.press(world.third, other, "Accept")
    assert "to play" in other.text
    assert "another duel" in (await world.press(world.second, waiting, "Accept")).text
    await world.press(world.second, waiting, "Decline")
    assert "declined" in waiting.text and not waiting.buttons


async def test_a_crossed_invitation_closes_when_its_twin_is_played(world):
    crossed = await world.command(world.second, "duel", opponent=world.first)
    await seated(world)
    assert "closed" in crossed.text and not crossed.buttons


async def test_anyone_may_accept_an_open_invitation_but_never_a_third(world):
    table = await world.command(world.first, "duel")
    accept = table.buttons["Accept"]
    assert (await world.press(world.first, table, "Accept")).is_private
    assert (await world.press(world.third, table, "Withdraw")).is_private
    await world.press(world.second, table, "Accept")
    late = await world.press_id(world.third, table, accept)
    assert late.is_private and "two other players" in late.text


async def test_in_the_bots_dm_nobody_else_can_be_invited_or_looked_up(world):
    user, other = world.env.create_user("alone"), world.env.create_user("other")
    for command, option, why in ("duel", "opponent", "Only I"), ("stats", "member", "private"):
        answer = Seen(world.env, (await user.slash(command, **{option: other})).response)
        assert answer.is_private and why in answer.text
    assert "Bots keep no" in (await world.command(world.first, "stats", member=world.dealer)).text


async def test_an_invitation_lapses_after_five_minutes(world):
    table = await world.command(world.first, "duel", opponent=world.second)
    await world.skip(290)
    assert "Accept" in table.buttons
    await world.skip(20)
    assert "lapsed" in table.text and list(table.buttons) == ["Duel the dealer"]


async def test_accepting_after_the_deadline_starts_nothing_even_before_a_sweep(world):
    table = await world.command(world.first, "duel", opponent=world.second)
    world.jump(300)
    await world.press(world.second, table, "Accept")
    assert "lapsed" in table.text and not world.panels(world.second)


@pytest.mark.parametrize(("second_label", "is_told"), [("Hit", False), ("Stand", True)])
async def test_two_presses_on_one_turn_make_one_move(world, draws, second_label, is_told):
    draws += [5, 5]
    table = await seated(world)
    before = table.buttons
    await world.press_id(world.first, table, before["Hit"])
    await world.press_id(world.first, table, before[second_label])
    assert (await world.stored("duels"))[0]["actions"] == "hit"
    assert "Bob to play" in table.text and len(world.panels(world.first)) == 1
    assert bool(world.private(world.first, "wasn't played")) == is_told


async def test_my_hand_brings_the_panel_back_after_a_restart(world, draws):
    draws += [7, 8]
    table = await seated(world)
    await world.press(world.first, table, "Hit")
    await world.restart(down_for=5)
    await world.press(world.first, table, "My hand")
    mine = await world.press(world.first, table, "My hand")
    assert mine.is_private and "Score: 7" in mine.text
    assert len(world.panels(world.first)) == 1
    await world.press(world.second, table, "Hit")
    assert "Your turn" in mine.text
    tokens = [interaction.token for interaction in world.env.backend.interactions.values()]
    stored = str(await world.stored())
    assert tokens and not any(token in stored for token in tokens)


async def test_a_move_restarts_the_clock_and_three_idle_minutes_forfeit_once(world):
    table = await seated(world)
    for player, label in (world.first, "Stand"), (world.second, "Hit"):
        await world.pass_time(100)
        await world.press(player, table, label)
    await world.pass_time(175)
    _, reminder = sorted(world.public(), key=lambda message: message.id)
    assert "a minute left" in reminder.text and f"/{table.id})" in reminder.text
    world.env.backend.delete_message(world.channel.id, table.id)
    await world.pass_time(15)
    await world.restart()
    await world.pass_time(20)
    [notice] = world.public()
    assert "Bob wins!**\n🏅 **First win**\nAnn ran out of time" in notice.text
    assert await tallies(world) == [(0, 1), (1, 0)]
    assert "duel" not in [row["kind"] for row in (await world.stored("owed"))]


async def test_downtime_forfeits_nobody_and_one_who_never_moved_gets_no_loss(world):
    table = await seated(world)
    await world.restart(down_for=3600)
    await world.pass_time(170)
    assert "to play" in table.text
    await world.pass_time(30)
    assert "called off" in table.text and await tallies(world) == []


async def test_a_dropped_gateway_forfeits_nobody(world):
    table = await seated(world)
    world.env.bot.dispatch("shard_disconnect", 0)
    await world.skip(400)
    world.env.bot.dispatch("shard_resumed", 0)
    await world.pass_time(30)
    assert "to play" in table.text


async def test_a_failing_database_forfeits_nobody(world, complaints, monkeypatch):
    def fail(*_):
        raise Unavailable("down")

    table = await seated(world)
    with monkeypatch.context() as patch:
        patch.setattr(world.service._transactions, "_transact", fail)
        await world.skip(400)
    assert all("unavailable" in complaint for complaint in complaints.take())
    await world.pass_time(30)
    assert "to play" in table.text


async def test_every_press_against_the_dealer_changes_the_message(world, draws):
    draws += [2, 3]
    game = await world.command(world.first, "duel", opponent=world.dealer)
    assert "Ann against Dealer" in game.text and not world.pings()
    for held in "1 card", "2 cards":
        await world.press(world.first, game, "Stand")
        assert game.alt_texts[0].startswith(f"Dealer: {held} face down.")
        assert "Ann to play" in game.text


async def test_the_command_brings_back_a_deleted_table(world):
    table = await seated(world)
    world.env.backend.delete_message(world.channel.id, table.id)
    await world.press(world.first, world.panels(world.first)[0], "Stand")
    table = await world.command(world.second, "duel")
    await world.press(world.second, world.panels(world.second)[0], "Stand")
    assert "draw" in table.text


async def test_a_players_duel_command_brings_their_panel_and_posts_nothing_over_the_others(world):
    table = await seated(world)
    again = await world.command(world.first, "duel")
    assert [message.id for message in world.public()] == [table.id]
    assert [panel.id for panel in world.panels(world.first)] == [again.id]
    assert "Hit" in again.buttons


async def test_duel_during_a_duel_brings_the_panel_and_leaves_the_table_where_it_is(world):
    table = await seated(world)
    elsewhere = world.guild.create_text_channel("elsewhere")
    for options in {"channel": elsewhere}, {"opponent": world.second}:
        answer = await world.command(world.first, "duel", **options)
        assert answer.is_private and answer.text.startswith("### Your turn")
        assert "Hit" in table.buttons and "Hit" in answer.buttons


async def test_forgetting_a_player_tells_the_opponent_and_closes_their_invitations(world):
    invitation = await world.command(world.third, "duel", opponent=world.first)
    table = await seated(world)
    await world.press(world.first, table, "Hit")
    await world.forget(world.first)
    assert table.text == "**Bob wins!** The other player left."
    assert "closed" in invitation.text and not invitation.buttons
    assert not table.buttons and not world.panels(world.second)


async def test_an_old_duels_button_does_not_play_in_its_rematch(world):
    table = await seated(world)
    old_stand = table.buttons["Stand"]
    for player, label in zip(
        [world.first, world.second] * 2, ["Stand"] * 2 + ["Rematch"] * 2, strict=True
    ):
        await world.press(player, table, label)
    await world.press_id(world.second, table, old_stand)
    assert (await world.stored("duels"))[1]["actions"] == ""


async def test_head_to_head_counts_both_seatings(world):
    table = await seated(world)
    for starter in world.first, world.second:
        await world.press(starter, table, "Hit")
        await resign(world, world.second, world.panels(world.second)[0])
        for player in (world.first, world.second) if starter is world.first else ():
            await world.press(player, table, "Rematch")
    assert "Ann 2–0 Bob" in table.text


async def test_a_rematch_offer_lapses(world):
    table = await drawn(world)
    await world.press(world.first, table, "Rematch")
    world.jump(300)
    await world.press(world.second, table, "Rematch")
    assert "Bob offers" in table.text
    await world.skip(310)
    assert "offers" not in table.text and len(await world.stored("duels")) == 1


async def test_a_rematch_cannot_start_during_another_duel(world):
    table = await drawn(world)
    await world.press(world.first, table, "Rematch")
    await world.command(world.first, "duel", opponent=world.dealer)
    assert "They're in another duel" in (await world.press(world.second, table, "Rematch")).text


async def test_the_dealer_plays_at_once_and_is_counted_apart(world, draws):
    draws += [10, 2, 10, 2, 10, 7]
    user = world.env.create_user("alone")
    table = Seen(world.env, (await user.slash("duel")).response)
    for _ in range(3):
        await world.press(user, table, "Hit")
    assert "went bust with 30" in table.text
    (record,) = await world.stored("records")
    assert (record["dealer_losses"], record["losses"]) == (1, 0)
    await world.press(user, table, "Rematch")
    assert "alone against Dealer" in table.text and "alone to play" in table.text
