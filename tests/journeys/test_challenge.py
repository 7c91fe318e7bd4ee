import re

import pytest

from tests.support.games import SCORE

pytestmark = pytest.mark.usefixtures("known_deck")
WEEK = 7 * 86_400


async def challenged(world):
    result = await world.play(world.first)
    return result, await world.press(world.first, result, "Challenge friends")


async def test_the_card_shows_no_board_and_lists_scores_as_they_come(world):
    result, card = await challenged(world)
    assert f"**{SCORE} points.** Same cards, one try" in card.text and not card.is_private
    assert not card.stored.attachments and not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", card.text)
    assert not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", str(result.alt_texts))
    assert ["Challenge posted ✓"] in result.rows and "Challenge posted ✓" not in result.buttons
    board = await world.press(world.second, card, "Play these cards")
    assert board.is_private and "Hint" not in board.buttons
    assert "only for someone" in (await world.press(world.second, card, "Compare")).text
    await world.fill(world.second, board, range(16, 0, -1))
    await world.pass_time(2)
    assert "Ann 🥇" in card.text and "Bob 🥈" in card.text
    assert "Ann (Leader)" in (await world.press(world.second, card, "Compare")).text
    assert not card.stored.attachments
    await world.skip(WEEK + 60)
    assert card.alt_texts == [f"Leader: {SCORE} points; Runner-up: 18 points"]


async def test_a_taker_plays_once_sets_no_record_and_keeps_their_own_game(world):
    _, card = await challenged(world)
    own = await world.play(world.second, slots=[7])
    await world.fill(world.second, await world.press(world.second, card, "Play these cards"))
    again = await world.press(world.second, card, "Play these cards")
    assert f"{SCORE} points" in again.text and "sets no record" in again.text
    assert "start the record" in (await world.command(world.second, "stats")).text
    assert (await world.command(world.second, "solitaire")).buttons == own.buttons
    await world.forget(world.second)
    await world.pass_time(2)
    assert "Bob" not in card.text
    assert "had your try" in (await world.press(world.second, card, "Play these cards")).text


async def test_a_second_press_posts_no_second_card_and_a_hinted_game_none(world):
    result = await world.play(world.first)
    challenge = result.buttons["Challenge friends"]
    for _ in range(2):
        await world.press_id(world.first, result, challenge)
    assert len(world.public()) == 2
    hinted = await world.command(world.second, "solitaire")
    for label in "Hint", "Show hint", "Other slot":
        await world.press(world.second, hinted, label)
    await world.fill(world.second, hinted)
    assert "Challenge friends" not in hinted.buttons
    forged = hinted.buttons["Review"].replace("sol.review", "friends.ask")
    assert "without hints" in (await world.press_id(world.second, hinted, forged)).text


async def test_it_closes_after_a_week(world):
    _, card = await challenged(world)
    play = card.buttons["Play these cards"]
    await world.skip(WEEK - 60)
    board = await world.press(world.second, card, "Play these cards")
    await world.skip(60)
    assert "has closed" in card.text and list(card.buttons) == ["Compare"]
    assert "has closed" in (await world.press_id(world.third, card, play)).text
    await world.press(world.second, board, "01")
    assert "unfinished" in board.text


async def test_it_closes_when_its_maker_is_forgotten(world):
    _, card = await challenged(world)
    await world.forget(world.first)
    assert "has closed" in card.text and "Ann" not in card.text


async def test_a_challenge_from_the_history_hides_the_public_board(world):
    result = await world.play(world.first)
    await world.restart()
    copy = await world.press(world.first, await world.command(world.first, "history"), "01")
    card = await world.press(world.first, copy, "Challenge friends")
    assert "Play these cards" in card.buttons and f"{SCORE} points" in result.text
    assert not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", str(result.alt_texts))
