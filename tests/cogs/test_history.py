import pytest

from bot.core.denials import Denied
from bot.core.press import UnknownButton
from bot.core.store import people
from bot.features.records.presses import HistoryPage
from cogs.records import RecordsCog
from tests.support import past
from tests.support.games import SCORE
from tests.support.requests import play_daily

ME, BOB, DEALER = 1, 2, 9


@pytest.fixture
def cog(kit, boards):
    return RecordsCog(kit, boards)


async def test_an_empty_history_says_what_to_play(cog, fake_context):
    context = await fake_context().run(cog.open_history)
    assert "None yet" in context.text and context.shown[0].is_private and not context.buttons


async def test_each_kind_of_game_has_its_line(cog, kit, fake_context, time):
    run, now = kit.service.run, time.now
    await run(people.note, 1, BOB, "Bob", "en")
    await run(play_daily, ME, "2026-03-01")
    await run(past.duel, now, ME, DEALER, None, dealer_seat=2)
    await run(past.duel, now + 1, ME, BOB, ME)
    await run(past.duel, now + 2, BOB, ME, BOB, forfeited_by=2)
    await run(past.duel, now + 3, BOB, ME, ME, first_to=2, hands_won1=1, hands_won2=2)
    await run(past.face_off, now + 4, {ME: 40, BOB: None}, "lapsed")
    await run(past.face_off, now + 5, {ME: 41, BOB: 41})
    await run(past.face_off, now + 6, {BOB: None, ME: 42}, "playing")
    context = await fake_context().run(cog.open_history)
    assert context.text.splitlines()[1:-1] == [
        "-# 2 Mar · Face-off · Bob",
        "`01` **42 points** · waiting",
        "`02` **Tied 41–41**",
        "`03` **40 points**",
        "-# 2 Mar · Match · Bob",
        "⚔️ **Won 2–1**",
        "-# 2 Mar · Duel · Bob",
        "⚔️ **Lost** · forfeit",
        "⚔️ **Won**",
        "-# 2 Mar · Duel · Dealer",
        "⚔️ **Tied**",
        "-# 1 Mar · Daily",
        f"`04` **{SCORE} points**, par 46",
    ]
    assert list(context.buttons) == ["01", "02", "03", "04"]


async def test_an_older_page_reopens_a_result_for_its_owner_alone(cog, kit, fake_context, time):
    await kit.service.run(play_daily, ME, "2026-03-01")
    for _ in range(10):
        await kit.service.run(past.duel, time.now, ME, BOB, ME)
    first = await fake_context().run(cog.open_history)
    assert list(first.buttons) == ["Older"] and "Press a number" not in first.text
    second = await fake_context().press(cog, first.buttons["Older"])
    assert list(second.buttons) == ["01", "Newer"] and not second.shown[0].is_new
    result = await fake_context().press(cog, second.buttons["01"])
    assert f"{SCORE} points" in result.text and result.shown[0].is_private
    with pytest.raises(Denied):
        await fake_context(BOB).press(cog, second.buttons["01"])


async def test_a_page_too_far_for_the_database_is_an_unknown_button(cog, fake_context):
    with pytest.raises(UnknownButton):
        await fake_context().press(cog, HistoryPage(2**62))
