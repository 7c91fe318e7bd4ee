import pytest

from tests.support.games import DECK

DAY = 86_400


async def right_slots(world):
    (run,) = await world.stored("runs")
    return [f"{int(slot):02}" for slot in run["right_slots"].split()]


async def solve(world, puzzle):
    await world.press(world.first, puzzle, (await right_slots(world))[0])


async def miss(world, puzzle):
    right = await right_slots(world)
    await world.press(world.first, puzzle, next(s for s in puzzle.buttons if s not in right))


async def third_puzzle(world):
    """The first of a run that can be one of the member's own mistakes."""
    puzzle = await world.command(world.first, "puzzle")
    for _ in range(2):
        await solve(world, puzzle)
        await world.press(world.first, puzzle, "Next puzzle")
    return puzzle


async def test_a_run_grows_until_a_miss_and_survives_a_restart(world):
    puzzle = await world.command(world.first, "puzzle")
    assert puzzle.is_private and "Puzzle 1" in puzzle.text
    answer = puzzle.buttons[(await right_slots(world))[0]]
    for _ in range(2):
        await world.press_id(world.first, puzzle, answer)
    assert "Right" in puzzle.text and "This run: 1 " in puzzle.text
    await world.press(world.first, puzzle, "Next puzzle")
    await world.restart()
    again = await world.command(world.first, "puzzle")
    assert "Puzzle 2" in again.text and again.buttons == puzzle.buttons
    await miss(world, again)
    assert "ends the run" in again.text
    assert (
        "wasn't played"
        in (await world.press(world.first, puzzle, (await right_slots(world))[0])).text
    )
    await world.press(world.first, again, "New run")
    assert "Puzzle 1" in again.text
    assert "puzzle run:** 1" in (await world.command(world.first, "stats")).text


@pytest.mark.usefixtures("known_deck")
async def test_own_mistakes_come_back_on_later_days_until_solved(world):
    await world.play(world.first)
    waiting = len(await world.stored("mistakes"))
    today = await third_puzzle(world)
    assert waiting and "game of yours" not in today.text
    await miss(world, today)
    for answer, left in (miss, waiting), (solve, waiting - 1):
        world.jump(DAY)
        puzzle = await third_puzzle(world)
        assert "game of yours" in puzzle.text and (await world.stored("runs"))[0]["deck"] == DECK
        await answer(world, puzzle)
        assert len(await world.stored("mistakes")) == left


@pytest.mark.usefixtures("known_deck")
@pytest.mark.parametrize(("mode", "days"), [("challenge", 5), ("daily", 1)])
async def test_a_deal_that_someone_can_still_play_is_never_a_puzzle(world, mode, days):
    if mode == "challenge":
        await world.press(world.first, await world.play(world.first), "Challenge friends")
    else:
        await world.play(world.first, "daily")
        await world.command(world.second, "daily")
    world.jump(days * DAY)
    assert await world.stored("mistakes")
    puzzle = await third_puzzle(world)
    assert "game of yours" not in puzzle.text
    await miss(world, puzzle)
    await world.skip(3 * DAY)
    assert "game of yours" in (await third_puzzle(world)).text
