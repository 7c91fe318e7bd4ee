"""A move that is pressed in its message's first second is acknowledged and ignored."""

import pytest

from tests.support.payloads import BOT_ID, User
from tests.support.standin import DEFERRED_UPDATE

OPENINGS = {
    "daily": ("daily", {}, None, "02"),
    "puzzle": ("puzzle", {}, None, None),
    "lesson": ("help", {}, "Learn", "13"),
    "duel": ("duel", {"opponent": User(BOT_ID)}, None, "Hit"),
}


@pytest.mark.parametrize("opening", OPENINGS)
async def test_a_second_tap_plays_nothing_and_a_later_one_does(stage, standin, opening):
    command, options, way_in, move = OPENINGS[opening]
    standin.read_for(2)
    message = (await stage.command(1, command, **options)).message
    if way_in:
        message = (await stage.press(1, message, way_in)).message
    move, before = move or next(iter(message.buttons)), await stage.stored()
    tap = await stage.press(1, message, move, after=0.99)
    assert tap.kind == DEFERRED_UPDATE and len(standin.history[message["id"]]) == 1
    assert await stage.stored() == before
    await stage.press(1, message, move, after=1)
    assert len(standin.history[message["id"]]) == 2


async def test_later_cards_and_other_buttons_are_instant(stage, standin):
    standin.read_for(2)
    board = (await stage.command(1, "solitaire")).message
    assert "Points for each hand" in (await stage.press(1, board, "Rules", after=0.1)).text
    for slot in "01", "02":
        await stage.press(1, board, slot, after=1)
    assert (await stage.stored("solitaires"))[0]["moves"] == "1 2"
