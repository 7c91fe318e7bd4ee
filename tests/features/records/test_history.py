from bot.core.members import Member
from bot.core.store import people
from bot.db import erasure
from bot.features.records import history
from bot.features.records import stats as stats_service
from bot.features.records.model import FaceOff, Verdict
from tests.support import past
from tests.support.games import at, visit

ME, BOB, NOW = 1, 2, at("2026-03-01")


def games(tx, user=ME, page=0):
    return history.page_of(tx, visit(user, NOW), page).games


def scores(tx, user):
    return stats_service.stats(tx, visit(ME, NOW), Member(user)).scores


async def test_every_kind_is_merged_in_time_order_across_pages(service):
    for minute in range(0, 15, 3):
        await service.run(past.duel, NOW + 60 * minute, ME, BOB, ME)
        await service.run(past.face_off, NOW + 60 * (minute + 1), {ME: minute, BOB: 9})
        await service.run(past.duel, NOW + 60 * (minute + 2), BOB, ME, BOB)
    first, second = [await service.run(history.page_of, visit(ME), page) for page in (0, 1)]
    assert (len(first.games), first.has_more, second.has_more) == (10, True, False)
    seen = [getattr(game, "score", None) or game for game in first.games + second.games]
    assert seen[1:12:3] == [12, 9, 6, 3]
    assert [game.verdict for game in seen[::3]] == [Verdict.LOST] * 5
    assert await service.run(games, page=2) == first.games


async def test_only_ones_own_finished_duels_in_this_place_are_listed(service):
    await service.run(past.duel, NOW, ME, BOB, None, status="declined")
    await service.run(past.duel, NOW, ME, BOB, None, status="playing")
    await service.run(past.duel, NOW, ME, BOB, ME, place=2)
    await service.run(past.duel, NOW, 3, BOB, BOB)
    assert await service.run(games) == []


async def test_a_match_is_told_from_each_players_side(service):
    await service.run(past.duel, NOW, ME, BOB, BOB, first_to=3, hands_won1=1, hands_won2=3)
    [mine], [his] = [await service.run(games, user) for user in (ME, BOB)]
    assert (mine.verdict, mine.hands, mine.opponent.id) == (Verdict.LOST, (1, 3), BOB)
    assert (his.verdict, his.hands, his.opponent.id) == (Verdict.WON, (3, 1), ME)


async def test_a_score_is_in_no_other_history_and_in_no_stats_while_the_face_off_is_open(service):
    await service.run(past.face_off, NOW, {ME: 40, BOB: 47}, "playing")
    [game] = await service.run(games)
    assert game.face_off == FaceOff(Member(BOB), is_open=True)
    assert await service.run(scores, BOB) == {}
    await service.run(past.face_off, NOW, {ME: 30, BOB: 33}, winner=BOB)
    assert await service.run(scores, BOB) == {33: 1}


async def test_a_forgotten_friend_leaves_neither_name_nor_score(service):
    await service.run(people.note, 1, BOB, "Bob", "en")
    await service.run(past.face_off, NOW, {BOB: 47, ME: 40}, winner=BOB)
    [game] = await service.run(games)
    assert game.face_off == FaceOff(Member(BOB, "Bob"), False, 47, Verdict.LOST)
    await service.run(erasure.erase_member, BOB, 0)
    [game] = await service.run(games)
    assert game.face_off == FaceOff(None, is_open=False)
