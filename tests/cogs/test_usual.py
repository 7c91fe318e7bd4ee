"""Results, the day's post and /stats, for a member who is measured against themselves."""

from dataclasses import replace
from datetime import date

import pytest

from bot.core.members import Member
from bot.features.daily import form
from bot.features.learn.presses import PickInLesson
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import SolitaireGame, Status
from bot.features.solitaire.usual import new_high, usual
from cogs.daily import DAILY_MODE
from cogs.daily.deal import DailyCog
from cogs.learn.lessons import LessonsCog
from cogs.learn.review import ReviewCog
from cogs.records import RecordsCog
from cogs.solitaire import SolitaireCog
from tests.cogs.fakes import Together
from tests.support.games import DECK, visit

GOOD, POOR = range(1, 17), [*range(2, 17), 1]  # They score 46, and far less.
YESTERDAY = date(2026, 3, 1)


@pytest.fixture
def cog(kit, boards):
    cogs = DailyCog, SolitaireCog, RecordsCog, LessonsCog
    return Together(*(cog(kit, boards) for cog in cogs), ReviewCog(kit))


@pytest.fixture
def play(cog, fake_context):
    async def play(slots, user=1):
        context = await fake_context(user).run(cog.start)
        for slot in slots:
            context = await fake_context(user).press(cog, context.buttons[f"{slot:02}"])
        return context

    return play


def scored(tx, user, *scores, **facts):
    for score in scores:
        game = SolitaireGame(visit(user).request_id, 1, user, DECK, moves=tuple(GOOD), ended_at=0)
        solitaires.add(tx, replace(game, status=Status.FINISHED, score=score, **facts))


@pytest.mark.parametrize(
    ("scores", "median"),
    [([20, 30], None), ([20, 40, 25], 25), ([20, 21, 22, 23], 22), ([90] * 9 + [5] * 10, 5)],
)
def test_the_usual_is_the_median_of_the_last_ten_once_there_are_three(scores, median):
    assert usual(scores) == median


def test_a_high_is_new_only_if_the_usual_was_never_there():
    assert new_high([20, 20, 30, 30]) == 25
    assert new_high([20, 20, 30]) is None and new_high([30, 30, 30, *[9] * 9, *[28] * 6]) is None


async def test_a_good_day_leads_with_the_lead_and_a_new_high(kit, play):
    await kit.service.run(scored, 1, 30, 40, 44)
    await kit.service.run(scored, 1, 1, 1, 1, hinted=True)
    text = (await play(GOOD)).text
    assert "**6 above your usual**" in text and "new high: **42**" in text


async def test_a_poor_day_shows_no_shortfall_even_in_public(kit, cog, play, fake_context):
    await kit.service.run(scored, 1, 40, 40, 40)
    result = await play(POOR)
    assert "your usual is 40" in result.text and "par" not in result.text.lower()
    assert "Month: **+10** · #1" in result.text  # Par is the only other entrant.
    shared = (await fake_context().press(cog, result.buttons["Share"])).shown[0]
    assert not shared.is_private and "par" not in shared.text.lower() and "40" not in shared.text
    review = (await fake_context().press(cog, result.buttons["Review"])).text.splitlines()
    assert (
        "Best move" in review[0] and "Costliest" in review[1] and "Par, the coach's" in review[-1]
    )


async def test_a_newcomer_hears_of_the_mark_and_of_whom_to_catch(play):
    assert "16 above the mark of 30" in (await play(GOOD, user=2)).text
    text = (await play(POOR)).text
    assert "aim for 30" in text and "#2 · " in text and " behind user2" in text


async def test_best_form_goes_to_the_furthest_above_who_did_not_win(kit, cog, fake_context):
    day = {"day": YESTERDAY, "mode": DAILY_MODE}
    for user, score, before in (1, 50, 20), (2, 31, 22), (3, 45, 40), (4, 49, None), (5, 9, 30):
        await kit.service.run(scored, user, score, usual=before, **day)
    assert await kit.service.run(form.of_day, 1, YESTERDAY) == [(Member(2), 9)]
    records = RecordsCog(kit, cog.boards)
    for user in 1, 2, 3:
        text = (await fake_context(user).run(records.show_stats)).text
        assert ("**Best form** ×1" in text) == (user == 2)


async def test_stats_lead_with_the_usual_and_its_movement(kit, cog, fake_context):
    await kit.service.run(scored, 1, *[24] * 10, *[29] * 10)
    text = (await fake_context().run(RecordsCog(kit, cog.boards).show_stats)).text
    assert text.splitlines()[1] == "**Usual score: 29** · 📈 Up from 24"


async def test_the_last_lesson_leads_back_to_an_unfinished_daily(cog, play, fake_context):
    assert "Play a game" in (await fake_context().press(cog, PickInLesson(3, 17))).buttons
    board = await play([1, 2])
    solved = await fake_context().press(cog, PickInLesson(3, 17))
    back = await fake_context().press(cog, solved.buttons["Back to the daily"])
    assert back.buttons == board.buttons
