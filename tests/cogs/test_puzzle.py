import pytest

from bot.coach import puzzles as coach
from bot.engine import Solitaire, UnknownSlot
from bot.features.learn import service as puzzles
from bot.features.learn.model import NEXT_DAY
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from cogs.learn.puzzle import PuzzleCog
from tests.support.games import everything, finished, visit
from tests.support.requests import fill

RIGHT, WRONG, OWN = "06", "12", "game of yours"


@pytest.fixture
def cog(kit, monkeypatch):
    """Every new puzzle is a king that makes a blackjack in slot 6."""
    puzzle = coach.Puzzle(Solitaire(finished().deck, (1, 2, 3, 4, 5)), right=(6,))
    monkeypatch.setattr(coach, "generate", lambda *_, **__: puzzle)
    return PuzzleCog(kit)


@pytest.fixture
async def own_mistake(kit, time):
    """Exactly one of the member's mistakes is due."""
    board, _ = await kit.service.visit(solitaire.start, visit(1))
    await Assessor(kit.service).assess(await kit.service.run(fill, 1, board.game), time.now)
    time.now += NEXT_DAY
    spare = "DELETE FROM mistakes WHERE move > (SELECT min(move) FROM mistakes)"
    await kit.service.run(lambda tx: tx.exec_driver_sql(spare))


@pytest.fixture
def third_puzzle(cog, fake_context):
    """Begin a run, and go on to the first puzzle that can be one's own mistake."""

    async def third_puzzle():
        context = await fake_context().run(cog.open)
        for label in RIGHT, "Next puzzle", RIGHT, "Next puzzle":
            context = await fake_context().press(cog, context.buttons[label])
        return context

    return third_puzzle


async def test_a_puzzle_is_private_and_waits_until_it_is_answered(cog, fake_context):
    first, again = await fake_context().run(cog.open), await fake_context().run(cog.open)
    assert first.shown[-1].is_private and first.buttons == again.buttons


async def test_a_right_answer_says_why_and_lengthens_the_run(cog, fake_context):
    question = await fake_context().run(cog.open)
    answer = await fake_context().press(cog, question.buttons[RIGHT])
    assert "Slot 6 makes a blackjack" in answer.text and "This run: 1 " in answer.text
    assert "Puzzle 2" in (await fake_context().press(cog, answer.buttons["Next puzzle"])).text


async def test_a_miss_shows_the_best_slot_and_ends_the_run(cog, fake_context, third_puzzle):
    answer = await fake_context().press(cog, (await third_puzzle()).buttons[WRONG])
    assert "The best was slot 6" in answer.text and "You chose slot 12" in answer.text
    anew = await fake_context().press(cog, answer.buttons["New run"])
    assert "Puzzle 1" in anew.text and "your best: 2" in anew.text


async def test_a_miss_cannot_be_taken_back(cog, fake_context):
    question = await fake_context().run(cog.open)
    await fake_context().press(cog, question.buttons[WRONG])
    redrawn, told = (await fake_context().press(cog, question.buttons[RIGHT])).shown
    assert "ends the run" in redrawn.text and told.is_new and told.is_private


async def test_a_slot_that_is_taken_is_refused(cog, fake_context):
    press = (await fake_context().run(cog.open)).buttons[RIGHT]
    with pytest.raises(UnknownSlot):
        await fake_context().press(cog, type(press)(press.puzzle, 1))


@pytest.mark.usefixtures("own_mistake")
async def test_a_missed_mistake_waits_a_day_to_return(cog, fake_context, third_puzzle, kit, time):
    own = await third_puzzle()
    right = (await kit.service.visit(puzzles.current, visit(1))).run.right
    wrong = next(press for press in own.buttons.values() if press.slot not in right)
    assert OWN in own.text and "ends the run" in (await fake_context().press(cog, wrong)).text
    time.now += NEXT_DAY - 1
    too_soon = await third_puzzle()
    assert OWN not in too_soon.text
    await fake_context().press(cog, too_soon.buttons[WRONG])
    time.now += 1
    assert OWN in (await third_puzzle()).text


@pytest.mark.usefixtures("own_mistake")
async def test_a_mistake_with_no_clear_answer_now_is_dropped(third_puzzle, kit, monkeypatch):
    monkeypatch.setattr(coach, "puzzle_at", lambda _: None)
    assert OWN not in (await third_puzzle()).text
    assert not (await kit.service.run(everything))["mistakes"]
