from datetime import date

import pytest

from bot.core.denials import Denied
from bot.core.members import Member, Tally
from bot.core.store import places
from bot.features.admin import privacy
from bot.features.daily import recaps
from bot.features.daily import service as daily
from bot.features.records import stats as stats_service
from bot.features.records import tables as standings
from bot.features.records.model import Period
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import tries
from tests.support.games import SCORE, at, everything, visit
from tests.support.requests import configure, fight, fill, play_daily

ME, RIVAL = 7001, 7002
BACKWARDS = range(16, 0, -1)


def table(tx, period, now, page=0, month=None):
    board = standings.leaderboard(tx, visit(ME, at(now)), period, page, month=month)
    rows = [(entry.rank, entry.member.id, entry.result) for entry in board.sheet.ranking.entries]
    return [(rank, user, r.wins if isinstance(r, Tally) else r.total) for rank, user, r in rows]


async def test_a_deal_belongs_to_one_place_and_one_day(service):
    decks = [
        (await service.run(play_daily, user, day, slots=[1], place=place)).deck
        for place, user, day in [
            (1, 1, "2026-03-01"),
            (1, 2, "2026-03-01"),
            (2, 1, "2026-03-01"),
            (1, 3, "2026-03-02"),
        ]
    ]
    assert decks[0] == decks[1] and len(set(decks)) == 3


async def test_a_game_from_2359_counts_until_the_next_day_ends(service):
    began = "2026-03-02 23:59"
    waiting = await service.run(play_daily, ME, began, slots=[1])
    assert (await service.run(daily.start, visit(ME, at("2026-03-03 09:00")))).game == waiting
    last_second = at("2026-03-03 23:59:59")
    assert (await service.run(fill, ME, waiting, last_second)).status == "finished"
    assert (await service.run(play_daily, RIVAL, began, "2026-03-04 00:00")).status == "late"
    for period in Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL_TIME:
        assert [row[1] for row in await service.run(table, period, began)] == [ME]


@pytest.mark.parametrize(
    "evenings",
    [  # 23:30 in New York on three days in a row, across each change of the clocks.
        ("2026-03-08 04:30", "2026-03-09 03:30", "2026-03-10 03:30"),
        ("2026-11-01 03:30", "2026-11-02 04:30", "2026-11-03 04:30"),
    ],
)
async def test_streaks_follow_the_servers_calendar(service, evenings):
    await service.run(configure, timezone="America/New_York")
    for length, evening in enumerate(evenings, 1):
        game = await service.run(play_daily, ME, evening)
        standing = (await service.run(solitaire.load, visit(ME, at(evening)), game.id)).standing
        assert (standing.streak, standing.next_deal) == (length, at(evening) + 1800)
    for hours, streak in (48, 3), (49, 0):
        later = visit(ME, at(evenings[-1]) + hours * 3600)
        stats = await service.run(stats_service.stats, later, Member(ME))
        said = f"**Daily streak:** {streak} (best 3)" if streak else "**Best daily streak:** 3"
        assert [line for added in stats.added for line in added.runs] == [said]


async def test_setting_a_western_zone_after_the_first_game_splits_no_deal(service):
    now = "2026-03-02 02:00"
    first = await service.run(play_daily, ME, now)
    await service.run(configure, at(now), timezone="America/New_York")
    assert (await service.run(play_daily, RIVAL, now)).deck == first.deck
    assert (await service.run(daily.start, visit(ME, at(now)))).game.id == first.id
    assert len(await service.run(table, Period.WEEK, now)) == 2
    assert (await service.run(play_daily, ME, "2026-03-03 00:00")).day == date(2026, 3, 3)
    assert (await service.run(play_daily, ME, "2026-03-04 05:00")).day == date(2026, 3, 4)


async def test_neither_time_zones_nor_forgetting_buy_a_second_try(service):
    await service.run(configure, timezone="Pacific/Kiritimati")
    first = await service.run(play_daily, ME, "2026-03-01 10:00")
    await service.run(configure, at("2026-03-01 10:00"), timezone="Pacific/Pago_Pago")
    later = at("2026-03-02 09:59")
    assert (await service.run(daily.start, visit(ME, later))).game.id == first.id
    await service.run(privacy.forget, ME, later)
    await service.run(tries.drop_old_tries, later)
    with pytest.raises(Denied, match="TRY_SPENT"):
        await service.run(daily.start, visit(ME, later))
    await service.run(tries.drop_old_tries, at("2026-03-04"))
    assert not (await service.run(everything))["spent_tries"]


async def test_tables_share_ranks_and_start_the_week_on_monday(service, known_deck):
    await service.run(play_daily, ME, "2026-03-01")  # A Sunday.
    low = (await service.run(play_daily, ME, "2026-03-02", slots=BACKWARDS)).score
    for user in range(1, 12):
        await service.run(play_daily, user, "2026-03-02")
    await service.run(play_daily, 99, "2026-03-02", place=2)
    first_page = [(1, user, SCORE) for user in range(1, 11)]
    for period in Period.TODAY, Period.WEEK:
        assert await service.run(table, period, "2026-03-02") == [*first_page, (12, ME, low)]
    second_page = await service.run(table, Period.WEEK, "2026-03-08", page=1)
    assert second_page == [(1, 11, SCORE), (12, ME, low)]
    assert (await service.run(table, Period.ALL_TIME, "2026-03-09"))[0] == (1, ME, SCORE + low)
    assert await service.run(table, Period.WEEK, "2026-03-09", page=1) == []
    month = await service.run(table, Period.MONTH, "2026-03-09", page=1)
    # On the Sunday, ME tied with par, which is half way from 10 to 100.
    assert month == [(1, ME, 55 + 10), (2, 10, 59), (2, 11, 59)]


async def test_a_crowned_champion_stays_champion(service, known_deck):
    await service.run(configure, at("2026-03-31"), recap_channel_id=5)
    await service.run(play_daily, RIVAL, "2026-03-31 23:59", "2026-04-01 00:09", BACKWARDS)
    place = await service.run(places.get, 1)
    recap = await service.run(recaps.recap_of, place, date(2026, 3, 31), at("2026-04-01 00:10"))
    assert [entry.member.id for entry in recap.champions] == [RIVAL]
    assert (await service.run(play_daily, ME, "2026-03-31 23:59", "2026-04-01 00:10")).missed_season
    march = await service.run(table, Period.MONTH, "2026-04-02", month=date(2026, 3, 1))
    assert [row[1] for row in march] == [RIVAL]


async def test_recaps_missed_in_an_outage_come_in_order(service):
    await service.run(configure, at("2026-03-01"), recap_channel_id=5)
    for day in "2026-03-01", "2026-03-03":
        await service.run(play_daily, ME, day)
    days = []
    for _ in range(3):
        await service.run(recaps.schedule, 1, at("2026-03-04 12:00"))
        posts = (await service.run(everything))["daily_cards"]
        days.append(sorted(str(post["day"])[-1] for post in posts if post["has_recap"]))
    assert days == [["2"], ["2", "4"], ["2", "4"]]


async def test_duels_rank_by_wins_and_then_fewest_losses(service):
    for winner, loser in (1, 2), (2, 1), (3, 1), (3, 4), (4, 5), (6, 5):
        await service.run(fight, winner, loser)
    ranks = [row[:2] for row in await service.run(table, Period.DUELS, "2026-03-01")]
    assert ranks == [(1, 3), (2, 6), (3, 2), (3, 4), (5, 1), (6, 5)]
