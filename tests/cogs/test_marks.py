"""Games are compared in the order in which they ended, and a mark never changes afterwards."""

import pytest

from bot.features.admin import privacy
from bot.features.daily import service as daily
from bot.features.duel import invitations, store
from bot.features.duel import service as duels
from bot.features.duel.invitations import Invitation
from bot.features.duel.matches import Move
from bot.features.records.presses import Reopen
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.presses import PlaceCard
from cogs.records import RecordsCog
from cogs.solitaire import SolitaireCog
from tests.support import past
from tests.support.games import visit
from tests.support.requests import fight, fill, play_daily

BACKWARDS, BEST = range(16, 0, -1), range(1, 17)
MIDDLING = [*range(1, 15), 16, 15]


@pytest.fixture
def reopen(kit, boards, fake_context):
    async def reopen(game):
        return (await fake_context().press(RecordsCog(kit, boards), Reopen(game.id))).text

    return reopen


@pytest.mark.parametrize(
    ("first_to_end", "last_to_end", "marks"),
    [
        (BEST, MIDDLING, [True, False]),
        (MIDDLING, BEST, [True, True]),
        (BEST, BEST, [True, False]),
    ],
)
async def test_a_game_left_half_played_is_compared_with_those_that_ended_before_it(
    kit, boards, fake_context, reopen, first_to_end, last_to_end, marks
):
    run = kit.service.run
    await run(play_daily, 1, "2026-03-01 12:00", slots=BACKWARDS)
    left, _ = await run(solitaire.start, visit(1))
    first = await run(play_daily, 1, "2026-03-02 10:00", slots=first_to_end)
    last = await run(fill, 1, left.game, first.ended_at + 60, last_to_end)
    assert ["Personal best" in await reopen(game) for game in (first, last)] == marks
    history = await fake_context().run(RecordsCog(kit, boards).open_history)
    assert history.buttons["01"].game == last.id


async def test_only_the_first_duel_to_be_won_is_a_first_win_even_after_its_loser_is_forgotten(
    kit, draws
):
    draws += [5, 5]
    run = kit.service.run
    invited = (await run(invitations.issue, visit(3), Invitation(1))).duel
    first = await run(fight, 1, 2)
    assert (await run(store.peek, first)).is_first_win
    await run(privacy.forget, 2, 0)
    await run(invitations.accept, visit(1), invited.id)
    for version, (user, move) in enumerate([(3, "stand"), (1, "hit"), (3, "stand"), (1, "stand")]):
        ended = await run(duels.play, visit(user), invited.id, version, Move(move))
    assert ended.duel.winner == 1 and not ended.duel.is_first_win


async def test_the_edit_that_adds_par_keeps_the_rest_of_the_result(
    kit, boards, fake_context, time, monkeypatch
):
    monkeypatch.setattr("bot.features.solitaire.boards.COACH_WAIT", 0)
    await kit.service.run(play_daily, 1, "2026-03-01 12:00")
    await kit.service.run(play_daily, 2, "2026-03-02 11:00", slots=BACKWARDS)
    board = await kit.service.run(daily.start, visit(1, time.now))
    await kit.service.run(fill, 1, board.game, time.now, BEST[:-1])
    await fake_context().press(SolitaireCog(kit, boards), PlaceCard(board.game.id, 15, 16))
    [edit] = kit.show.amended
    for words in "par 46", "rank **1** of 2", "2-day streak", "Next deal":
        assert words in edit.text


async def test_the_first_finishers_month_points_do_not_wait_for_a_busy_coach(
    kit, boards, fake_context, time, monkeypatch
):
    monkeypatch.setattr("bot.core.service.COACH_QUEUE", 0)
    board = await kit.service.run(daily.start, visit(1, time.now))
    await kit.service.run(fill, 1, board.game, time.now, BEST[:-1])
    last = await fake_context().press(SolitaireCog(kit, boards), PlaceCard(board.game.id, 15, 16))
    assert "par 46" in last.text and "+55" in last.text  # Alone on the deal, it would be 100.


@pytest.mark.parametrize(("secret", "is_best"), [(60, False), (30, True)])
async def test_an_open_face_off_is_not_in_the_usual_but_a_best_must_beat_it(
    kit, time, secret, is_best
):
    run = kit.service.run

    async def play(now, slots):
        board, _ = await run(solitaire.start, visit(1, now))
        return await run(fill, 1, board.game, now, slots)

    for number in range(3):
        low = await play(time.now + number, BACKWARDS)
    for number in range(4):
        await run(past.face_off, time.now + 10 + number, {1: secret, 2: None}, "playing")
    latest = await play(time.now + 20, BEST)
    assert (latest.usual, latest.is_best) == (low.score, is_best)
