import re

import pytest

from bot.coach import expected_scores, reviews
from bot.core.denials import Denied
from bot.core.press import UnknownButton
from bot.features.learn import presses
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.presses import Compare
from cogs.learn.review import ReviewCog
from cogs.solitaire import SolitaireCog
from tests.cogs.fakes import Together
from tests.support.games import finished, visit
from tests.support.requests import fill


@pytest.fixture
def cog(kit, boards):
    return Together(ReviewCog(kit), SolitaireCog(kit, boards))


@pytest.fixture
async def game(kit):
    board, _ = await kit.service.visit(solitaire.start, visit(1))
    return (await kit.service.run(fill, 1, board.game)).id


@pytest.fixture
def mistakes():
    return reviews.review(finished()).mistakes


def slots_named(context):
    return {int(slot) for slot in re.findall(r"[Ss]lot (\d+)", context.text)}


async def test_a_review_opens_in_a_private_message(cog, fake_context, game):
    context = await fake_context(private=False).press(cog, presses.Review(game))
    assert context.shown[-1].is_private and context.shown[-1].is_new
    assert "Best move" in context.text and "You gave away" in context.text


async def test_only_its_player_can_review_a_game(cog, fake_context, game):
    with pytest.raises(Denied):
        await fake_context(user=2).press(cog, presses.Review(game))


async def test_a_game_in_progress_gives_away_nothing(cog, fake_context, kit):
    board, _ = await kit.service.visit(solitaire.start, visit(1))
    for press in presses.Review, presses.CoachBoard, Compare:
        with pytest.raises(Denied):
            await fake_context().press(cog, press(board.game.id))


async def test_a_retry_offers_every_free_slot_and_names_none(cog, fake_context, game, mistakes):
    context = await fake_context().press(cog, presses.RetryMistake(game, 0))
    offered = {int(label) for label in context.buttons if label.isdigit()}
    assert offered == set(mistakes[0].view.legal_slots) and not slots_named(context)


async def test_a_poor_second_try_is_what_the_answer_is_about(cog, fake_context, game, mistakes):
    worst, scores = mistakes[0], expected_scores(mistakes[0].view)
    tried = next(slot for slot in reversed(scores) if slot != worst.slot)
    context = await fake_context().press(cog, presses.PickInReview(game, 0, tried))
    assert f"slot {tried} would cost {scores[worst.best] - scores[tried]:.1f}" in context.text
    assert slots_named(context) == {tried, worst.best}


async def test_a_good_second_try_need_not_be_the_best(cog, fake_context, game, mistakes):
    number, move, tried = next(
        (number, move, slot)
        for number, move in enumerate(mistakes)
        for slot, score in expected_scores(move.view).items()
        if slot != move.best and score > move.expected + move.cost - reviews.MARGIN
    )
    context = await fake_context().press(cog, presses.PickInReview(game, number, tried))
    assert "✅" in context.text and slots_named(context) == {tried, move.slot}


async def test_previous_returns_to_the_answer_before(cog, fake_context, game):
    first = await fake_context().press(cog, presses.PickInReview(game, 0, 0))
    retry = await fake_context().press(cog, first.buttons["Next"])
    second = await fake_context().press(cog, retry.buttons["Show answer"])
    back = await fake_context().press(cog, second.buttons["Previous"])
    assert "mistake 2 of" in retry.text and back.text == first.text
    assert list(first.buttons) == ["Next", "Summary"]


async def test_the_last_answer_has_no_next(cog, fake_context, game, mistakes):
    context = await fake_context().press(cog, presses.PickInReview(game, len(mistakes) - 1, 0))
    assert list(context.buttons) == ["Previous", "Summary"]


async def test_an_answer_in_text_mode_names_the_card_and_no_marks(cog, fake_context, game, kit):
    await kit.service.visit(solitaire.start, visit(1), as_text=True)
    context = await fake_context().press(cog, presses.PickInReview(game, 0, 0))
    assert "Card to place" in context.text and not {"✕", "★"} & set(context.text)


@pytest.mark.parametrize(("mistake", "slot"), [(99, 0), (0, 21), (0, 1)])
async def test_a_pick_that_was_never_offered_is_refused(cog, fake_context, game, mistake, slot):
    with pytest.raises(UnknownButton):
        await fake_context().press(cog, presses.PickInReview(game, mistake, slot))


async def test_the_coachs_board_scores_par_and_leads_back(cog, fake_context, game):
    coach = await fake_context().press(cog, presses.CoachBoard(game))
    summary = await fake_context().press(cog, coach.buttons["Summary"])
    assert f"{reviews.par(finished().deck)} points" in coach.text
    assert "Mistakes" in summary.buttons and not summary.shown[-1].is_new
