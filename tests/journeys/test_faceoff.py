import re

import pytest

from bot.features.faceoff.model import OPEN_SECONDS
from tests.support.games import SCORE

pytestmark = pytest.mark.usefixtures("known_deck")
WORSE = [*range(2, 17), 1]


async def offered(world):
    return await world.command(world.first, "solitaire", against=world.second)


async def play(world, member, card, slots=range(1, 17)):
    board = await world.press(member, card, "Play these cards")
    await world.fill(member, board, slots)
    await world.pass_time(2)
    return board


async def test_two_friends_play_a_day_apart_and_then_ask_for_a_rematch(world):
    ann, bob = world.first, world.second
    card = await offered(world)
    board = await play(world, ann, card)
    assert board.is_private and "Ann · finished" in card.text and not card.stored.attachments
    assert not re.search(rf"\b({SCORE}|(10|[2-9AJQK])[SHDC])\b", card.text)
    assert str(SCORE) not in (await world.command(bob, "stats", member=ann)).text
    await world.restart(down_for=86_400)
    assert f"**Ann wins** with {SCORE}" in (await play(world, bob, card, WORSE)).text
    assert "Ann wins the face-off" in card.text and world.pings() == [bob.id, ann.id]
    assert str(card.id) in world.public()[-1].text
    assert f"Ann (Leader): {SCORE}" in (await world.press(bob, card, "Compare")).text
    assert f"Won {SCORE}–16" in (await world.command(ann, "history")).text
    assert "Face-offs" in (await world.command(ann, "stats")).text
    rematch = await world.press(bob, card, "Rematch")
    assert "Play these cards" in rematch.buttons and "Ann wins" in card.text


async def test_the_deadline_ends_it_with_no_press(world):
    card = await offered(world)
    await play(world, world.first, card, WORSE)
    await play(world, world.second, card, [1])
    await world.skip(OPEN_SECONDS)
    assert "Bob wins" in card.text and "Bob ran out of time" in card.text
    assert world.pings() == [world.second.id, world.first.id]


async def test_forgetting_a_player_calls_it_off_and_the_other_may_finish(world):
    card = await offered(world)
    board = await play(world, world.first, card, [1])
    await world.forget(world.second)
    assert "data deleted" in card.text and not card.buttons
    assert str(world.second.id) not in repr(await world.stored())
    await world.fill(world.first, board, range(2, 17))
    assert f"{SCORE} points" in board.text and "yet to play" not in board.text
