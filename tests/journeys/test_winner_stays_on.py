"""The duel as the channel takes part in it."""

import pytest

from bot.features.duel.presses import ChangeTerms

HOUR = 3600


async def beat(world, draws, invitation, inviter, invited, winner):
    """The inviter moves first."""
    await world.press(invited, invitation, "Accept")
    draws += [9, 5] if winner is inviter else [5, 9]
    for label in "Hit", "Stand":
        for player in inviter, invited:
            await world.press(player, invitation, label)
    assert f"{winner.name} wins" in invitation.text
    return invitation


@pytest.fixture
async def won(world, draws):
    """The result of a duel in which Ann has beaten Bob."""
    ann, bob = world.first, world.second
    return await beat(world, draws, await world.command(ann, "duel", opponent=bob), ann, bob, ann)


async def challenge(world, draws, result, challenger, holder, winner):
    invitation = await world.press(challenger, result, "Challenge the winner")
    return invitation.text, await beat(world, draws, invitation, challenger, holder, winner)


async def test_a_run_is_held_announced_and_ended(world, draws, won):
    ann, cy, admin = world.first, world.third, world.admin
    _, second = await challenge(world, draws, won, cy, ann, ann)
    assert "holds the table" not in won.text and "Ann holds the table ×2" in second.text
    _, again = await challenge(world, draws, second, world.second, ann, ann)
    assert "Ann holds the table ×2" in again.text  # Bob counts once.
    invited, lost = await challenge(world, draws, again, admin, ann, admin)
    assert "Ann holds the table ×2" in invited and "ends Ann's run of 2" in lost.text
    assert "holds" not in lost.text
    assert "**Held the table:** 2 in a row" in (await world.command(ann, "stats")).text


async def test_an_hour_without_a_duel_ends_a_run(world, draws, won):
    await world.skip(HOUR + 10)
    _, result = await challenge(world, draws, won, world.third, world.first, world.first)
    assert "holds the table" not in result.text


async def test_one_bystander_is_next_and_the_players_have_rematch(world, won):
    assert "Rematch" in (await world.press(world.second, won, "Challenge the winner")).text
    invitation = await world.press(world.third, won, "Challenge the winner")
    told = await world.press(world.admin, won, "Challenge the winner")
    assert told.is_private and "Cy is next" in told.text
    await world.press(world.first, invitation, "Decline")
    assert "Accept" in (await world.press(world.admin, won, "Challenge the winner")).buttons


async def test_a_rematch_keeps_the_sides(world, draws, won):
    for player in world.first, world.second:
        await world.press(player, won, "Rematch")
    assert "Bob to play" in won.text and won.alt_texts[0].startswith("Ann:")


async def test_an_accept_on_old_terms_starts_nothing(world):
    ann, bob = world.first, world.second
    invitation = await world.command(ann, "duel")
    old = invitation.buttons["Accept"]
    change = ChangeTerms(int(old.split(":")[1]), 1, 3).id
    assert "Only whoever invited" in (await world.press_id(bob, invitation, change)).text
    await world.press_id(ann, invitation, change)
    assert "Casino · First to 3" in (await world.press_id(bob, invitation, old)).text
    assert "Casino" in invitation.text and "Accept" in invitation.buttons
    await world.press(bob, invitation, "Accept")
    assert "Casino · First to 3" in invitation.text and "Hit" in invitation.buttons


async def test_a_lapsed_invitation_leads_to_the_dealer_and_on_to_the_other_rules(world, draws):
    invitation = await world.command(world.first, "duel", first_to=2)
    await world.pass_time(305)
    table = await world.press(world.first, invitation, "Duel the dealer")
    assert "First to 2" in table.text
    draws += [10] * 20
    while "Stand" in table.buttons:
        await world.press(world.first, table, "Stand")
    await world.press(world.first, table, "Try Casino")
    assert "Casino" in table.text


@pytest.mark.parametrize("command", [("duel", "opponent"), ("solitaire", "against")])
async def test_a_decline_stops_the_pings_for_a_day(world, command):
    async def is_pinged():
        before = len(world.pings())
        card = await world.command(world.first, command[0], **{command[1]: world.second})
        await world.press(world.second, card, "Decline")
        return len(world.pings()) > before

    assert await is_pinged()
    await world.skip(23 * HOUR)
    assert not await is_pinged()
    await world.skip(24 * HOUR + 10)
    assert await is_pinged()


async def test_two_unanswered_invitations_stop_the_pings_until_the_two_play(world, draws):
    ann, bob = world.first, world.second
    for _ in range(4):
        await world.skip(400)
        invitation = await world.command(ann, "duel", opponent=bob)
    assert world.pings() == [bob.id] * 2
    await beat(world, draws, invitation, ann, bob, ann)
    await world.command(ann, "duel", opponent=bob)
    assert world.pings() == [bob.id] * 3


async def test_a_declined_rematch_stops_the_pings_too(world, won):
    ann, bob = world.first, world.second
    await world.press(bob, won, "Rematch")
    await world.press(ann, won, "Decline")
    before = world.pings()
    await world.command(bob, "duel", opponent=ann)
    assert world.pings() == before
    await world.command(ann, "solitaire", against=bob)
    assert world.pings() == [*before, bob.id]


async def test_two_unanswered_face_offs_stop_the_pings(world):
    for _ in range(3):
        card = await world.command(world.first, "solitaire", against=world.second)
        assert "Play these cards" in card.buttons
        await world.skip(49 * HOUR)
    assert world.pings() == [world.second.id] * 2


async def test_forgetting_neither_shortens_a_run_nor_revives_one(world, draws, won):
    ann, cy, admin = world.first, world.third, world.admin
    _, second = await challenge(world, draws, won, cy, ann, ann)
    await world.forget(world.second)
    invited, _ = await challenge(world, draws, second, admin, ann, admin)
    assert "holds the table ×2" in invited
    await world.forget(admin)
    assert "holds" not in (await world.command(cy, "duel", opponent=ann)).text


async def test_a_draw_leaves_the_table_held(world, draws, won):
    ann, cy = world.first, world.third
    _, table = await challenge(world, draws, won, cy, ann, ann)
    for label in "Rematch", "Stand":
        for player in ann, cy:
            await world.press(player, table, label)
    assert "draw" in table.text and "Ann holds the table ×2" in table.text
    assert "invites" in (await world.press(world.admin, table, "Challenge the holder")).text


async def test_a_challenger_has_one_invitation_whatever_its_terms(world, won):
    invitation = await world.press(world.third, won, "Challenge the winner")
    duel_id = int(invitation.buttons["Accept"].split(":")[1])
    await world.press_id(world.third, invitation, ChangeTerms(duel_id, 1, 3).id)
    await world.press(world.third, won, "Challenge the winner")
    assert [duel["status"] for duel in await world.stored("duels")] == ["over", "open"]
