import asyncio
from contextlib import closing
from datetime import date

import pytest

from bot.coach import reviews
from bot.core.service import Service
from bot.core.store import people, places
from bot.db.tables.solitaires import solitaires
from bot.engine import Deck
from bot.features.admin import privacy
from bot.features.daily import seasons
from bot.features.daily.season_store import oldest_open
from bot.features.records import tables as standings
from bot.features.records.model import Period
from bot.loading import parts_without_a_bot
from tests.support.games import DECK, at, everything, visit

MARCH, APRIL = date(2026, 3, 1), date(2026, 4, 1)
CLOSE, LATER = at("2026-04-01 00:10"), at("2026-06-15")
FINAL = [(1, 1, 189), (2, 2, 166), (3, 3, 65), (4, 4, 20)]  # As rank, member and points.


def played(tx, day, scores, par=38, place=1):
    """Daily games as any release stored them, with no season closed."""
    places.note_joined(tx, [place])
    for user, score in scores.items():
        game = {"guild_id": place, "user_id": user, "day": day, "score": score, "par": par}
        rest = {"deck": DECK, "moves": "", "status": "finished", "hinted": False}
        tx.execute(solitaires.insert(), {"id": visit(user).request_id, **game, **rest})


def march(tx, place=1):
    played(tx, date(2026, 3, 5), {1: 50, 2: 40, 3: 30, 4: 20}, place=place)
    played(tx, date(2026, 3, 31), {1: 45, 2: 45, 3: 30, 4: 20}, place=place)


def table(tx, now=LATER, month=MARCH):
    board = standings.leaderboard(tx, visit(9, now), Period.MONTH, month=month)
    return [
        (entry.rank, entry.member.id, entry.result.total) for entry in board.sheet.ranking.entries
    ]


def titles(tx, user, now=LATER):
    return seasons.titles(tx, places.get(tx, 1), user, now)


def forget(tx, user, now=LATER):
    privacy.forget(tx, user, now)


def close(tx, now=LATER):
    seasons.close_due(tx, places.get(tx, 1), now)


async def test_a_season_closes_as_it_stood_ten_minutes_after_its_last_day(service):
    await service.run(march)
    assert await service.run(table, CLOSE - 1) == FINAL
    assert await service.run(titles, 1, CLOSE - 1) == []
    assert await service.run(oldest_open, 1) == MARCH
    assert await service.run(titles, 1, CLOSE) == [MARCH]
    assert await service.run(table, CLOSE) == FINAL


async def test_forgetting_removes_one_row_even_from_a_month_that_nobody_has_looked_at(service):
    await service.run(march)
    await service.run(forget, 4)
    assert await service.run(table) == FINAL[:3]


async def test_a_forgotten_champion_has_no_successor(service):
    await service.run(march)
    await service.run(forget, 1)
    assert await service.run(table) == FINAL[1:]
    assert await service.run(titles, 2) == []
    podium = await service.run(seasons.podium, 1, MARCH)
    assert [entry.rank for entry in podium.entries] == [2, 3]


async def test_unranking_hides_a_row_and_its_title_until_it_is_undone(service):
    await service.run(march)
    await service.run(close)
    await service.run(people.unrank, 1, 1)
    assert (await service.run(table), await service.run(titles, 1)) == (FINAL[1:], [])
    await service.run(people.rank_again, 1, 1)
    assert (await service.run(table), await service.run(titles, 1)) == (FINAL, [MARCH])


async def test_a_member_who_was_unranked_at_the_close_never_joins_that_season(service):
    await service.run(march)
    await service.run(people.unrank, 1, 1)
    closed = await service.run(table)
    await service.run(people.rank_again, 1, 1)
    assert await service.run(table) == closed == [(1, 2, 200), (2, 3, 80), (3, 4, 20)]


async def test_a_par_that_is_late_counts_all_the_same(service):
    par = reviews.par(Deck.parse(DECK))
    await service.run(played, date(2026, 3, 31), {1: par + 1, 2: par, 3: par - 1}, None)
    assert await service.run(table, CLOSE) == [(1, 1, 100), (2, 2, 55), (3, 3, 10)]
    await service.run(played, date(2026, 4, 30), {1: par - 1}, None)
    assert await service.run(table, month=APRIL) == [(1, 1, 10)]


async def test_everyone_who_ties_for_a_title_gets_it(service):
    await service.run(played, MARCH, {**dict.fromkeys(range(1, 13), 50), 13: 20})
    await service.run(played, APRIL, {12: 50})
    assert await service.run(titles, 12) == [APRIL, MARCH]
    podium = await service.run(seasons.podium, 1, MARCH)
    assert ([entry.rank for entry in podium.entries], podium.size) == ([1] * 12, 13)


async def test_upkeep_closes_every_ended_month_a_few_at_a_time(service, monkeypatch):
    monkeypatch.setattr("bot.features.daily.seasons._BATCH_MEMBERS", 5)
    for place in 1, 2, 3:
        await service.run(march, place)
        for month in date(2026, 5, 1), date(2026, 6, 1):
            await service.run(played, month, {1: 40}, place=place)
    assert await service.run(seasons.close_some, LATER)
    assert [await service.run(oldest_open, place) == MARCH for place in (1, 2, 3)] == [0, 0, 1]
    while await service.run(seasons.close_some, LATER):
        pass
    assert {await service.run(oldest_open, place) for place in (1, 2, 3)} == {date(2026, 6, 1)}


async def test_a_members_backlog_closes_a_month_at_a_time_and_only_where_they_played(service):
    for place in 1, 2:
        await service.run(march, place)
    await service.run(played, MARCH, {7: 40}, place=3)
    steps = [await service.run(seasons.close_one_for_member, 1, LATER) for _ in range(3)]
    assert steps == [True, True, False]
    assert [await service.run(oldest_open, place) for place in (1, 2, 3)] == [None, None, MARCH]


@pytest.mark.parametrize("address", ["postgres"], indirect=True)
async def test_two_processes_close_a_month_once_while_a_member_leaves(service, address):
    await service.run(played, date(2026, 2, 1), {5: 40})
    await service.run(close)
    await service.run(march)
    with closing(Service(address)) as other:
        other.parts = parts_without_a_bot()
        await asyncio.gather(
            *(each.run(close) for each in (service, other) for _ in range(3)),
            other.run(forget, 4),
        )
    assert await service.run(table) == FINAL[:3]
    assert len((await service.run(everything))["season_results"]) == 1 + 3
