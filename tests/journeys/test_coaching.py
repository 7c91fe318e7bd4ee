import re

import pytest

from bot.coach import best_slot, reviews
from bot.engine import Deck, Solitaire
from bot.features.learn.lesson_screens import LESSONS
from tests.support.games import DECK, SCORE, finished

pytestmark = pytest.mark.usefixtures("known_deck")


async def test_a_hint_asks_once_in_each_game_and_its_slot_takes_one_press(world):
    board = await world.command(world.first, "solitaire")
    await world.press(world.first, board, "Hint")
    assert "set no record" in board.text and not (await world.stored("solitaires"))[0]["hinted"]
    await world.press(world.first, board, "Show hint")
    best = best_slot(Solitaire(Deck.parse(DECK)).view())
    assert f"Best: slot {best}." in board.text and "Ace of Spades" in board.text
    await world.press(world.first, board, f"★ {best:02}")
    await world.press(world.first, board, "Hint")
    assert "Best: " in board.text and "2 of Hearts" in board.text
    await world.press(world.first, board, "Other slot")
    await world.fill(world.first, board, [slot for slot in range(1, 17) if slot != best])
    assert "hinted" in board.text and "Challenge friends" not in board.buttons
    stats = await world.command(world.first, "stats")
    assert "1 hinted game" in stats.text and "Best **" not in stats.text
    await world.press(world.first, board, "Play again")
    await world.press(world.first, board, "Hint")
    assert "Use a hint?" in board.text


async def test_the_first_game_teaches_and_the_second_does_not(world):
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board, [1])
    assert "close to 21" in board.text and "16 tens, 3 aces" in board.alt_texts[0]
    await world.fill(world.first, board, range(2, 17))
    await world.press(world.first, board, "Play again")
    assert "close to 21" not in board.text and "Rules" in board.buttons


async def test_the_lessons_lead_to_a_game_and_a_miss_shows_the_way(world):
    lesson = await world.press(world.first, await world.command(world.first, "help"), "Learn")
    await world.press(world.first, lesson, "01")
    assert lesson.is_private and "Try slot 13" in lesson.text
    for found in LESSONS:
        assert best_slot(found.game.view()) in found.right
        await world.press(world.first, lesson, f"{found.right[0]:02}")
        assert "✅" in lesson.text
        assert "Card to place" not in lesson.alt_texts[0]
        onward, _ = lesson.buttons
        last = await world.press(world.first, lesson, onward)
    assert "Ace of Spades" in last.text


async def test_beating_par_is_celebrated_and_counts_in_the_players_favour(world, monkeypatch):
    monkeypatch.setattr(reviews, "par", lambda _: SCORE - 3)
    board = await world.play(world.first)
    assert f"🏅 **Beat the coach**\n**16 above the mark of 30** · par {SCORE - 3}" in board.text
    assert "against par **+3.0**" in (await world.command(world.first, "stats")).text


async def test_a_review_steps_through_the_mistakes_in_one_message(world):
    board = await world.play(world.first)
    assert "someone else" in (await world.press(world.second, board, "Review")).text
    review = await world.press(world.first, board, "Review")
    worst, *others = reviews.review(finished()).mistakes
    assert review.is_private and "You gave away" in review.text
    await world.press(world.first, review, "Mistakes")
    assert f"({worst.view.card})" in review.text and "Better" not in review.text
    assert "Last move" not in review.alt_texts[0]
    await world.press(world.first, review, f"{worst.best:02}")
    assert "✅" in review.text and re.search(r"(row|column) \d|blackjack", review.text)
    for mistake in others:
        await world.press(world.first, review, "Next")
        await world.press(world.first, review, f"{mistake.slot:02}")
        assert f"As in your game:** slot {mistake.slot} cost" in review.text
    await world.press(world.first, review, "Summary")
    await world.press(world.first, review, "Coach's board")
    assert f"{reviews.par(Deck.parse(DECK))} points" in review.alt_texts[0]
    assert len(world.private(world.first)) == 1


async def test_the_coachs_own_game_reviews_as_flawless(world):
    board = await world.play(world.first, slots=reviews.play(Deck.parse(DECK)).moves)
    review = await world.press(world.first, board, "Review")
    assert "Flawless" in review.text and "Mistakes" not in review.buttons


async def test_play_again_and_history_both_keep_the_way_to_a_review(world, monkeypatch):
    monkeypatch.setattr("bot.features.records.history.PAGE", 1)
    assert "None yet" in (await world.command(world.first, "history")).text
    board = await world.play(world.first)
    await world.press(world.first, board, "Play again")
    assert "Best move" in (await world.press(world.first, board, "Review")).text
    await world.fill(world.first, board, range(16, 0, -1))
    history = await world.command(world.first, "history")
    assert history.is_private and f"**{SCORE} points**" not in history.text
    await world.press(world.first, history, "Older")
    assert f"**{SCORE} points**, par " in history.text
    result = await world.press(world.first, history, "01")
    assert result.is_private and f"{SCORE} points" in result.text and "Review" in result.buttons


async def test_the_result_stands_if_the_coach_fails_and_its_figures_come_later(world, complaints):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviews, "par", lambda _: 1 / 0)
        board = await world.play(world.first)
    assert f"{SCORE} points" in board.text and len(complaints.take()) == 1
    await world.pass_time(20)
    (game,) = await world.stored("solitaires")
    assert game["par"] == reviews.par(Deck.parse(DECK))
    assert game["given_away"] == pytest.approx(reviews.review(finished()).given_away)


async def test_a_full_queue_turns_a_hint_away_unmarked(world, monkeypatch):
    monkeypatch.setattr("bot.core.service.COACH_QUEUE", 0)
    board = await world.command(world.first, "solitaire")
    await world.press(world.first, board, "Hint")
    assert "coach is busy" in (await world.press(world.first, board, "Show hint")).text
    assert not (await world.stored("solitaires"))[0]["hinted"]


async def test_a_personal_best_is_marked_once(world):
    games = range(16, 0, -1), range(1, 17), range(1, 17)
    results = [await world.play(world.first, slots=slots) for slots in games]
    assert ["Personal best" in result.text for result in results] == [False, True, False]
