import pytest

from bot.coach import best_slot, reviews
from bot.engine import Deck, Solitaire
from tests.support.games import DECK, SCORE
from tests.support.messages import walk

pytestmark = pytest.mark.usefixtures("known_deck")


async def test_a_hint_marks_the_best_slot_and_the_game_sets_no_record(world):
    board = await world.command(world.first, "solitaire")
    await world.press(world.first, board, "Hint")
    best = best_slot(Solitaire(Deck.parse(DECK)).view())
    green = [part["label"] for part in walk(board.stored.components) if part.get("style") == 3]
    assert green == [f"{best:02}"]
    assert f"1. Slot {best}: expect " in board.text and "\n3. " in board.text
    await world.fill(world.first, board)
    assert "hinted" in board.text
    stats = await world.command(world.first, "stats")
    assert "+1 hinted" in stats.text and "Best" not in stats.text


async def test_beating_par_is_celebrated(world, monkeypatch):
    monkeypatch.setattr(reviews, "par", lambda _: SCORE - 3)
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board)
    assert f"Par {SCORE - 3}. You beat the coach by 3!" in board.text and "🏆" in board.text


async def test_a_review_is_private_with_a_chart_and_three_boards(world):
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board)
    review = await world.press(world.first, board, "Review")
    assert review.is_private and "You gave away" in review.text
    assert review.text.count("Better: ") == 3 and len(review.stored.attachments) == 4
    assert "someone else" in (await world.press(world.second, board, "Review")).text


async def test_the_coachs_own_game_reviews_as_flawless(world):
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board, reviews.play(Deck.parse(DECK)).moves)
    assert "You matched the coach" in board.text
    review = await world.press(world.first, board, "Review")
    assert "Flawless" in review.text and "0.0 expected points" in review.text


async def test_the_result_stands_if_the_coach_fails_and_par_comes_later(world, complaints):
    board = await world.command(world.first, "solitaire")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviews, "par", lambda _: 1 / 0)
        await world.fill(world.first, board)
    assert f"{SCORE} points" in board.text and len(complaints.take()) == 1
    await world.env.advance_time(600)
    (game,) = (await world.stored())["solitaires"]
    assert (game["score"], game["par"]) == (SCORE, reviews.par(Deck.parse(DECK)))


async def test_a_full_queue_turns_a_hint_away_unmarked(world, monkeypatch):
    monkeypatch.setattr("bot.service.workers.COACH_QUEUE", 0)
    board = await world.command(world.first, "solitaire")
    assert "coach is busy" in (await world.press(world.first, board, "Hint")).text
    assert not (await world.stored())["solitaires"][0]["hinted"]
