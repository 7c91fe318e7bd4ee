import pytest

from bot.coach import reviews
from tests.support.games import SCORE
from tests.support.world import Seen

pytestmark = pytest.mark.usefixtures("known_deck")
BACKWARDS = range(16, 0, -1)


def board_of(world, member):
    return [m for m in world.private(member) if m.stored.attachments or "no card" in m.text][-1]


async def started(world, *guests, **options):
    party = await world.command(world.first, "party", **options)
    for guest in guests:
        await world.press(guest, party, "Join")
    await world.press(world.first, party, "Start")
    return party


async def play(world, member, slots=range(1, 17)):
    await world.fill(member, board_of(world, member), slots)


async def test_a_whole_party_runs_on_one_public_message(world, monkeypatch):
    pars = []
    monkeypatch.setattr(reviews, "par", lambda deck: pars.append(deck) or 40)
    party = await started(world, world.second, deals=2)
    assert "Hint" not in board_of(world, world.second).buttons
    await play(world, world.first)
    await play(world, world.second, [16, 15, 14])
    await world.pass_time(2)
    assert f"`{SCORE}` Ann" in party.text and "` 3`" in party.text
    assert not party.stored.attachments
    await play(world, world.second, range(13, 0, -1))
    await world.pass_time(2)
    assert "deal 1 of 2 · par 40" in party.text and f"`{SCORE}` Ann 🥇" in party.text
    assert f"Finished board: {SCORE} points" in party.alt_texts[0] and len(pars) == 1
    assert "rank **1** of 2" in board_of(world, world.first).text
    assert "Only the host" in (await world.press(world.second, party, "Next deal")).text
    await world.press(world.first, party, "Next deal")
    await play(world, world.first, BACKWARDS)
    await play(world, world.second)
    assert "tie: Ann, Bob" in party.text and party.text.count("🥇") == 2
    assert [message.id for message in world.public()] == [party.id]
    assert len(world.private(world.second)) == 2  # One board for both deals, and the refusal.


async def test_a_press_is_one_request_and_the_scoreboard_is_coalesced(world):
    await started(world, world.second)
    before = len(world.env.http_requests)
    for member in world.first, world.second:
        await play(world, member, range(1, 6))
    await world.pass_time(20)
    assert len(world.env.http_requests) == before + 10 + 1


async def test_only_the_host_starts_and_a_host_who_leaves_hands_over(world):
    party = await world.command(world.first, "party")
    assert "3 deals, 5 minutes each" in party.text
    for _ in range(2):
        await world.press(world.second, party, "Join")
    assert "**2 players:** Ann, Bob" in party.text
    assert "Only the host" in (await world.press(world.second, party, "Start")).text
    await world.press(world.first, party, "Leave")
    await world.press(world.second, party, "Start")
    assert "01" in board_of(world, world.second).buttons and not world.private(world.first)


async def test_a_party_never_started_lapses_and_blocks_nobody(world, monkeypatch):
    monkeypatch.setattr("bot.features.party.service.LOBBY_SECONDS", 20)
    party = await world.command(world.first, "party")
    await world.press(world.second, party, "Join")
    await world.pass_time(30)
    assert "closed" in party.text and not party.buttons
    assert "**1 player:** Bob" in (await world.command(world.second, "party")).text


async def test_time_completes_a_board_and_the_absent_are_waited_for_only_briefly(world):
    party = await started(world, world.second, deals=3, minutes=2)
    await play(world, world.first, [1, 17, 3])
    await world.press(world.third, party, "Join")
    await play(world, world.third)  # This game gets its par long before the reveal.
    await world.pass_time(115)
    assert "Cards placed" in party.text
    await world.pass_time(15)
    games = {game["user_id"]: game for game in (await world.stored("solitaires"))}
    assert games[world.first.id]["moves"] == "1 17 3 2 4 5 6 7 8 9 10 11 12 13 14 15 16"
    assert games[world.second.id]["score"] is None and "No card placed: Bob" in party.text
    assert "Time ran out" in board_of(world, world.first).text
    assert "· par " in party.text and "par" not in board_of(world, world.first).text
    assert "score nothing" in board_of(world, world.second).text
    await world.pass_time(50)  # The next deal needs no host.
    await play(world, world.first)
    await play(world, world.third)
    await world.pass_time(40)
    assert "deal 2 of 3 · par" in party.text
    assert "Solitaire:** 1 game" in (await world.command(world.first, "stats")).text


async def test_a_party_in_which_nobody_plays_ends(world):
    party = await started(world, minutes=2)
    await world.pass_time(130)
    assert "no winner" in party.text


async def test_a_latecomer_gets_the_running_deal_and_a_stranger_no_board(world):
    party = await started(world)
    assert "press **Join**" in (await world.press(world.second, party, "My board")).text
    await world.press(world.second, party, "Join")
    assert "Ace of Spades" in board_of(world, world.second).text
    await play(world, world.first)
    assert "Waiting for the others" in board_of(world, world.first).text


async def test_a_full_party_turns_the_next_member_away(world, monkeypatch):
    monkeypatch.setattr("bot.features.party.model.MOST_PLAYERS", 1)
    party = await world.command(world.first, "party")
    assert "full" in (await world.press(world.second, party, "Join")).text


async def test_a_restart_costs_no_time_and_my_board_brings_the_board_back(world):
    party = await started(world, minutes=2)
    await play(world, world.first, [1, 2])
    await world.pass_time(60)
    await world.restart(down_for=3600)
    await world.pass_time(50)
    board = await world.press(world.first, party, "My board")
    assert board.is_private and "3 of Clubs" in board.text
    await world.pass_time(25)
    assert "· par" in party.text


async def test_the_command_brings_back_a_deleted_message(world):
    party = await started(world, world.second, deals=1)
    world.env.backend.delete_message(world.channel.id, party.id)
    await play(world, world.first)
    party = await world.command(world.second, "party")
    await play(world, world.second, BACKWARDS)
    assert "Ann wins the party" in party.text


async def test_a_member_plays_in_two_parties_and_keeps_their_free_game(world):
    free = await world.play(world.first, slots=[5])
    await started(world)
    here = board_of(world, world.first)
    other = world.guild.create_text_channel("other")
    second = await world.command(world.first, "party", other)
    there = await world.press(world.first, second, "Start")
    await world.fill(world.first, here, [1])
    await world.fill(world.first, there, [2, 3])
    assert sorted(game["moves"] for game in (await world.stored("solitaires"))) == [
        "1",
        "2 3",
        "5",
    ]
    assert (await world.command(world.first, "solitaire")).buttons == free.buttons


async def test_forgetting_the_host_in_mid_deal_holds_nobody_up_and_buys_no_second_try(world):
    party = await started(world, world.second, world.third, deals=2)
    await play(world, world.first, [1])
    await play(world, world.second)
    await world.forget(world.first)
    assert str(world.first.id) not in str(await world.stored())
    assert "had your try" in (await world.press(world.first, party, "Join")).text
    await play(world, world.third)
    await world.press(world.second, party, "Next deal")
    assert "Ann" not in party.text and "deal 2 of 2" in party.text


async def test_compare_is_only_for_those_who_finished(world):
    party = await started(world, world.second, world.third, deals=1, minutes=2)
    await play(world, world.first)
    await play(world, world.second, BACKWARDS)
    compare = board_of(world, world.first).buttons["Compare"]
    assert "someone else" in (await world.press_id(world.third, party, compare)).text
    await world.pass_time(125)
    assert "only for someone" in (await world.press(world.third, party, "Compare")).text
    behind = await world.press(world.second, party, "Compare")
    assert (
        behind.is_private and f"Ann (Leader): {SCORE} points**\nColumn 1: 10 against" in behind.text
    )
    await world.press(world.second, behind, "Coach's board")
    assert "Coach: " in behind.text and behind.stored.attachments
    assert "Bob (Runner-up)" in (await world.press(world.first, party, "Compare")).text


async def test_play_again_opens_one_party_however_many_press_it(world):
    party = await started(world, world.second, deals=1, minutes=7)
    for member in world.first, world.second:
        await play(world, member)
    first = await world.press(world.second, party, "Play again")
    lobby = await world.press(world.first, board_of(world, world.first), "Play again")
    assert "1 deal, 7 minutes" in lobby.text and "Bob, Ann" in lobby.text
    assert "continues here" in first.text and world.public()[-1].id == lobby.id
    await world.press(world.second, lobby, "Start")
    assert "01" in board_of(world, world.first).buttons


async def test_the_bots_dm_offers_no_shared_game(world):
    user = world.env.create_user("alone")
    guide = Seen(world.env, (await user.slash("help")).response)
    assert not {"Party", "Daily"} & guide.buttons.keys()
    for forged in "party.call", "daily.play":
        assert "other players" in (await world.press_id(user, guide, forged)).text
