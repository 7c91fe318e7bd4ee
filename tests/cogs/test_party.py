import pytest

from bot.core.denials import Denied
from bot.core.owed import Proof
from bot.features.contests.model import PARTY
from bot.features.night.model import Night, Weekday
from bot.features.night.service import open_night
from bot.features.party import presses
from bot.features.party import service as parties
from cogs.party import PartyCog
from tests.support.games import SCORE, everything


@pytest.fixture
def cog(kit):
    return PartyCog(kit)


@pytest.fixture
def press(cog, fake_context):
    """Presses a button on the party's public message, or else on the member's own."""

    async def press(user, label):
        is_public = label in cog.games.public.buttons
        seen = cog.games.public if is_public else cog.games.private[user]
        return await fake_context(user, private=not is_public).press(cog, seen.buttons[label])

    return press


@pytest.fixture
async def party_id(cog, fake_context, press):
    """A party of two deals that members 1 and 2 have started."""
    called = await fake_context(1).run(cog.call, deals=2)
    await press(2, "Join")
    await press(1, "Start")
    return called.visit.request_id


async def fill(press, user):
    for slot in range(1, 17):
        await press(user, f"{slot:02}")


async def test_a_guest_who_calls_a_party_gets_the_one_that_is_open(cog, fake_context):
    first = await fake_context(1).run(cog.call, deals=2)
    second = await fake_context(2).run(cog.call, deals=5)
    elsewhere = await fake_context(2, channel_id=2).press(cog, presses.CallParty())
    lobby = second.shown[0]
    assert lobby.buttons == first.buttons != elsewhere.buttons and "2 deals" in lobby.text


async def test_a_full_party_gets_a_rival(cog, fake_context, monkeypatch):
    monkeypatch.setattr(parties, "MOST_PLAYERS", 1)
    first = await fake_context(1).run(cog.call)
    assert (await fake_context(2).run(cog.call)).buttons != first.buttons


async def test_leaving_a_lobby_takes_the_name_off(cog, fake_context, press):
    await fake_context(1).run(cog.call)
    assert "user1, user2" in (await press(2, "Join")).text
    assert "user2" not in (await press(2, "Leave")).text


async def test_my_board_is_private_and_only_for_players(party_id, press):
    [board] = (await press(2, "My board")).shown
    assert board.is_private and "Ace of Spades" in board.text
    with pytest.raises(Denied):
        await press(3, "My board")


async def test_a_bystander_cannot_place_a_card(cog, party_id, fake_context):
    with pytest.raises(Denied):
        await fake_context(3).press(cog, cog.games.private[1].buttons["01"])


async def test_joining_between_deals_says_when_you_will_play(party_id, press):
    await fill(press, 1)
    await fill(press, 2)
    assert "Your board comes <t:" in (await press(3, "Join")).text


async def test_an_idle_player_is_warned_once_and_still_listed(cog, party_id, press, time):
    await fill(press, 1)
    for _ in range(3):
        time.now += 60
        revision = (await cog.games.advance(PARTY, party_id)).contest.revision
        await cog.games.advance(PARTY, party_id, Proof(revision, time.now))
    assert [ping.screen.pings.users for ping in cog.games.pings] == [[2]]
    assert "No card placed: user2" in cog.games.public.text


async def test_the_private_end_names_the_winner_and_plays_again(cog, party_id, press, fake_context):
    for user, label in (1, None), (2, "Next deal"), (1, None), (2, None):
        await fill(press, user)
        if label:
            await press(1, label)
    end = cog.games.private[2]
    assert "tie: user1, user2" in end.text and f"**{2 * SCORE}**" in end.text
    assert (
        "**1 player:** user2" in (await fake_context(2).press(cog, end.buttons["Play again"])).text
    )


async def test_a_game_night_pings_its_role_and_counts_its_winner(cog, press, time):
    for night_id, defender in (7, ""), (8, "user1 defends"):
        night = Night(1, 1, Weekday.MONDAY, time=0, deals=1, minutes=5, role_id=9)
        await cog.service.run(open_night, night_id, night, time.now + 600, time.now)
        await cog.games.advance(PARTY, night_id)
        assert cog.games.public.screen.pings.roles == [9] and defender in cog.games.public.text
        await press(1, "Join"), await press(2, "Join")
        time.now += 600
        party = await cog.games.advance(PARTY, night_id)
        await fill(press, 1)
        await cog.games.advance(PARTY, night_id, Proof(party.ref.revision, time.now + 300))
    assert "user1 wins game night!\nuser1 keeps the title" in cog.games.public.text
    assert [row["night_wins"] for row in (await cog.service.run(everything))["records"]] == [2]
