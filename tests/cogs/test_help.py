import pytest

from bot.chat.context import Picked
from bot.core.press import UnknownButton
from bot.core.store import people
from bot.core.visit import BOT_DM
from bot.features.duel import presses as duel_presses
from bot.features.learn import presses
from bot.features.learn.lesson_screens import LESSONS
from bot.features.solitaire import presses as solitaire_presses
from bot.features.solitaire import service as solitaire
from cogs.admin.help import HelpCog
from cogs.duel import DuelCog
from cogs.faceoff import FaceOffCog
from cogs.learn.lessons import LessonsCog
from cogs.solitaire import SolitaireCog
from tests.cogs.fakes import Together
from tests.support.games import visit
from tests.support.requests import play_daily


@pytest.fixture
def cog(kit, boards):
    return Together(HelpCog(kit), LessonsCog(kit, boards), SolitaireCog(kit, boards), DuelCog(kit))


async def test_help_is_private_and_leads_to_the_ways_to_play(cog, fake_context):
    context = await fake_context().run(cog.help)
    assert context.shown[-1].is_private and "</help:1>" in context.text
    assert {"Play today's deal", "Solitaire", "Learn", "Play a friend"} < context.buttons.keys()
    assert "[Privacy](https://example.com/%28privacy%29) · [Contact the owner](" in context.text
    more = await fake_context().press(cog, context.buttons["More"])
    assert {"Party", "Puzzle"} < more.buttons.keys() and "Duel the dealer" in context.buttons


async def test_help_offers_what_is_waiting_and_not_what_is_done(cog, kit, boards, fake_context):
    face_offs, helped = FaceOffCog(kit, boards), await fake_context(2).run(cog.help)
    asked = await fake_context(2).press(cog, helped.buttons["Play a friend"], Picked(1))
    await fake_context(2).press(face_offs, asked.buttons["Face-off"])
    await kit.service.run(solitaire.start, visit(1))
    await kit.service.run(play_daily, 1, "2026-03-02")
    buttons = (await fake_context().run(cog.help)).buttons
    assert list(buttons)[:2] == ["Face-off with user2", "Resume game"]
    board = await fake_context().press(face_offs, buttons["Face-off with user2"])
    assert "01" in board.buttons and board.shown[-1].is_private


async def test_the_best_advice_is_one_press_from_learn(cog, fake_context):
    lesson = await fake_context().press(cog, presses.Learn())
    advice = await fake_context().press(cog, lesson.buttons["Best advice"])
    assert advice.text.count("**") == 10


async def test_help_offers_no_company_in_a_dm_with_the_bot(cog, fake_context):
    context = await fake_context(place_id=BOT_DM).run(cog.help)
    assert "Solitaire" in context.buttons and not {"Daily", "Party"} & context.buttons.keys()


@pytest.mark.parametrize(
    ("press", "words"),
    [
        (solitaire_presses.SolitaireRules(), "Points for each hand"),
        (duel_presses.DuelRules(), "may notice the speed"),
        (presses.Learn(), "Lesson 1 of 4"),
    ],
)
async def test_reading_leaves_the_pressed_message_alone(cog, fake_context, press, words):
    (seen,) = (await fake_context(private=False).press(cog, press)).shown
    assert seen.is_new and seen.is_private and words in seen.text
    assert "challenge" not in seen.text.lower()


@pytest.mark.parametrize("number", range(len(LESSONS)))
async def test_a_miss_shows_the_slot_and_the_slot_solves_the_lesson(cog, fake_context, number):
    found = LESSONS[number]
    right = found.right[0]
    lesson = await fake_context().press(cog, presses.ShowLesson(number))
    wrong = next(press for press in lesson.buttons.values() if press.slot not in found.right)
    missed = await fake_context().press(cog, wrong)
    assert f"Try slot {right}." in missed.text
    solved = await fake_context().press(cog, missed.buttons[f"{right:02}"])
    onward = presses.ShowLesson(number + 1) if number < 3 else solitaire_presses.StartSolitaire()
    assert onward in solved.buttons.values() and not solved.shown[-1].is_new


async def test_in_text_mode_a_lesson_names_its_card_until_it_is_solved(cog, kit, fake_context):
    await kit.service.run(people.choose_text, 1, True)
    lesson = await fake_context().press(cog, presses.Learn())
    assert "Row 1: [1]" in lesson.text and "Place the 5 of Diamonds" in lesson.text
    solved = await fake_context().press(cog, lesson.buttons["13"])
    assert (
        "Column 4: **2D** **6C** **5D** **8C** = 21" in solved.text
        and "Place the" not in solved.text
    )


@pytest.mark.parametrize("press", [presses.ShowLesson(4), presses.PickInLesson(4, 1)])
async def test_a_lesson_that_does_not_exist_is_an_unknown_button(cog, fake_context, press):
    with pytest.raises(UnknownButton):
        await fake_context().press(cog, press)
