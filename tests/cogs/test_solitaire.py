import pytest

from bot.core.denials import Denied
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import presses
from bot.features.solitaire.model import SolitaireDenial
from cogs.learn.lessons import LessonsCog
from cogs.solitaire import SolitaireCog
from tests.cogs.fakes import Together
from tests.support.games import SCORE, everything


@pytest.fixture
def cog(kit, boards):
    return Together(SolitaireCog(kit, boards), LessonsCog(kit, boards))


@pytest.fixture
def press(cog, fake_context):
    """Presses one label after another, each on the screen that the last one gave."""

    async def press(context, *labels, user=1):
        for label in labels:
            context = await fake_context(user).press(cog, context.buttons[label])
        return context

    return press


@pytest.fixture
async def board(cog, fake_context):
    return await fake_context().run(cog.start)


async def games(kit):
    return (await kit.service.run(everything))["solitaires"]


def slots(first, last):
    return [f"{slot:02}" for slot in range(first, last + 1)]


async def test_the_command_deals_in_public_and_then_resumes(cog, board, press, fake_context):
    assert "Ace of Spades" in board.text and not board.shown[-1].is_private
    await press(board, "01")
    resumed = await fake_context().run(cog.start, private=True, text=True)
    assert (
        "2 of Hearts" in resumed.text
        and "Row 1: **AS** [2] [3] [4] [5] = 11 (soft)" in resumed.text
    )
    assert resumed.shown[-1].is_private


async def test_the_start_button_sends_a_new_message(cog, fake_context):
    (seen,) = (await fake_context().press(cog, presses.StartSolitaire())).shown
    assert seen.is_new and "Ace of Spades" in seen.text


async def test_the_last_card_gives_the_result_and_counts_the_game_once(kit, board, press):
    last = await press(board, *slots(1, 15))
    for _ in range(2):
        result = await press(last, "16")
        assert f"## {SCORE} points" in result.text and not result.shown[-1].is_new
    assert sum(kit.metrics.games.values()) == 1


async def test_play_again_keeps_the_way_to_the_last_review(kit, board, press):
    again = await press(board, *slots(1, 16), "Play again")
    last, _ = await games(kit)
    assert again.buttons["Review"] == learn_presses.Review(last["id"])
    assert "Review" not in (await press(again, "01")).buttons


async def test_declining_a_hint_costs_nothing_and_it_asks_again(kit, board, press):
    assert "Use a hint?" in (await press(board, "Hint", "No thanks", "Hint")).text
    assert not (await games(kit))[0]["hinted"]


async def test_hint_asks_once_in_each_game(kit, board, press):
    hint = await press(board, "Hint", "Show hint")
    assert "Best: " in hint.text and (await games(kit))[0]["hinted"]
    second = await press(hint, "Other slot", "01", "Hint")
    assert "Best: " in second.text
    next_game = await press(second, "Other slot", "Quit", "Quit game", "Play again")
    assert "Use a hint?" in (await press(next_game, "Hint")).text


async def test_a_hints_button_plays_its_slot(kit, board, press):
    hint = await press(board, "Hint", "Show hint")
    star, _ = hint.buttons
    await press(hint, star)
    assert f"Best: slot {(await games(kit))[0]['moves']}." in hint.text


async def test_quit_asks_first(kit, board, press):
    kept = await press(board, "Quit", "Keep playing")
    assert (await games(kit))[0]["status"] == "playing"
    ended = await press(kept, "Quit", "Quit game")
    assert (await games(kit))[0]["status"] == "quit" and list(ended.buttons) == ["Play again"]
    assert "Review" not in (await press(ended, "Play again")).buttons


@pytest.mark.parametrize(
    ("before", "label"),
    [([], "02"), ([], "Hint"), ([], "Quit"), (["Hint"], "Show hint"), (["Quit"], "Quit game")],
)
async def test_a_button_for_an_earlier_card_only_redraws(kit, board, press, before, label):
    stale = await press(board, *before)
    await press(board, "01")
    stored = await games(kit)
    redrawn, told = (await press(stale, label)).shown
    assert "2 of Hearts" in redrawn.text and "wasn't played" in told.text
    assert await games(kit) == stored


@pytest.mark.parametrize("label", ["01", "Hint", "Quit"])
async def test_a_bystander_is_refused(board, press, label):
    with pytest.raises(Denied) as refusal:
        await press(board, label, user=2)
    assert refusal.value.why is SolitaireDenial.NOT_YOUR_GAME
