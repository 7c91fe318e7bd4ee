import itertools

import pytest

from bot.engine import Action
from bot.service import (
    Denied,
    DuelGame,
    challenge,
    daily,
    duel,
    privacy,
    servers,
    solitaire,
    standings,
)
from bot.service.standings import Period
from tests.support.games import SCORE, at, everything

_ids = itertools.count(1)
GUILD, ME, RIVAL = 1, 7001, 7002
BACKWARDS = range(16, 0, -1)


def play(tx, user, began, ended=None, slots=range(1, 17), guild=GUILD):
    game = daily.start(tx, next(_ids), guild, user, at(began))
    for version, slot in enumerate(slots):
        game = solitaire.place(tx, game.id, user, version, slot, at(ended or began))
    return game


def fight(tx, winner, loser, *, finish=True):
    game, _ = challenge.issue(tx, DuelGame(next(_ids), GUILD, 1, loser, winner, "Classic", 0), 0)
    challenge.accept(tx, GUILD, game.id, winner, 0)
    moves = [
        (loser, Action.STAND),
        (winner, Action.HIT),
        (loser, Action.STAND),
        (winner, Action.STAND),
    ]
    for version, (user, action) in enumerate(moves if finish else []):
        game = duel.play(tx, game.id, user, version, action, 0)
    return game


def table(tx, period, now, user=ME, page=0):
    board = standings.leaderboard(tx, GUILD, user, period, page, at(now))
    return [(entry.rank, entry.user_id, entry.figures[0]) for entry in board.entries]


async def test_a_deal_belongs_to_one_server_and_one_day(service):
    decks = [
        (await service.run(play, user, day, slots=[1], guild=guild)).deck
        for guild, user, day in [
            (1, 1, "2026-03-01"),
            (1, 2, "2026-03-01"),
            (2, 1, "2026-03-01"),
            (1, 3, "2026-03-02"),
        ]
    ]
    assert decks[0] == decks[1] and len(set(decks)) == 3


async def test_a_game_from_2359_counts_until_the_next_day_ends(service):
    began = "2026-03-02 23:59"
    waiting = await service.run(play, ME, began, slots=[])
    assert await service.run(daily.start, 0, GUILD, ME, at("2026-03-03 09:00")) == waiting
    assert (await service.run(play, ME, began, "2026-03-03 23:59:59")).status == "finished"
    assert (await service.run(play, RIVAL, began, "2026-03-04 00:00")).status == "late"
    for period in Period.TODAY, Period.WEEK, Period.ALL_TIME:
        assert [row[1] for row in await service.run(table, period, began)] == [ME]


@pytest.mark.parametrize(
    "evenings",
    [  # 23:30 in New York on three days in a row, across each change of the clocks.
        ("2026-03-08 04:30", "2026-03-09 03:30", "2026-03-10 03:30"),
        ("2026-11-01 03:30", "2026-11-02 04:30", "2026-11-03 04:30"),
    ],
)
async def test_streaks_follow_the_servers_calendar(service, evenings):
    await service.run(servers.configure, GUILD, 0, timezone="America/New_York")
    for length, evening in enumerate(evenings, 1):
        game = await service.run(play, ME, evening)
        standing = await service.run(daily.standing, game, at(evening))
        assert (standing.streak, standing.next_deal) == (length, at(evening) + 1800)
    for hours, streak in (24, 3), (25, 0):
        stats = await service.run(standings.stats, GUILD, ME, at(evenings[-1]) + hours * 3600)
        assert (stats.streak, stats.best_streak) == (streak, 3)


async def test_neither_time_zones_nor_forgetting_buy_a_second_try(service):
    await service.run(servers.configure, GUILD, 0, timezone="Pacific/Kiritimati")
    first = await service.run(play, ME, "2026-03-01 10:00")
    await service.run(servers.configure, GUILD, 0, timezone="Pacific/Pago_Pago")
    later = at("2026-03-03 10:59")  # Still 2 March there.
    assert await service.run(daily.start, 0, GUILD, ME, later) == first
    await service.run(privacy.forget, ME, later)
    await service.run(privacy.purge, later)
    with pytest.raises(Denied, match="TRY_SPENT"):
        await service.run(daily.start, 0, GUILD, ME, later)
    await service.run(privacy.purge, at("2026-03-04"))
    assert not (await service.run(everything))["spent_tries"]


async def test_tables_share_ranks_and_start_the_week_on_monday(service, known_deck):
    await service.run(play, ME, "2026-03-01")  # A Sunday.
    low = (await service.run(play, ME, "2026-03-02", slots=BACKWARDS)).score
    for user in range(1, 12):
        await service.run(play, user, "2026-03-02")
    await service.run(play, 99, "2026-03-02", guild=2)
    first_page = [(1, user, SCORE) for user in range(1, 11)]
    for period in Period.TODAY, Period.WEEK:
        assert await service.run(table, period, "2026-03-02") == [*first_page, (12, ME, low)]
    second_page = await service.run(table, Period.WEEK, "2026-03-08", page=1)
    assert second_page == [(1, 11, SCORE), (12, ME, low)]
    assert (await service.run(table, Period.ALL_TIME, "2026-03-09"))[0] == (1, ME, SCORE + low)
    assert await service.run(table, Period.WEEK, "2026-03-09", page=1) == []


async def test_duels_rank_by_wins_and_then_fewest_losses(service):
    for winner, loser in (1, 2), (2, 1), (3, 1), (3, 4), (4, 5), (6, 5):
        await service.run(fight, winner, loser)
    ranks = [row[:2] for row in await service.run(table, Period.DUELS, "2026-03-01")]
    assert ranks == [(1, 3), (2, 6), (3, 2), (3, 4), (5, 1), (6, 5)]


async def test_forgetting_is_everywhere_and_opponents_keep_their_counts(service):
    for guild in 0, 1, 2:
        await service.run(solitaire.start, next(_ids), guild, ME)
    await service.run(play, ME, "2026-03-01")
    await service.run(fight, ME, RIVAL)
    await service.run(fight, ME, RIVAL, finish=False)
    await service.run(privacy.forget, ME, at("2026-03-01"))
    left = await service.run(everything)
    assert not left["solitaires"] and not left["duels"]
    assert [(r["user_id"], r["wins"], r["losses"]) for r in left["records"]] == [(RIVAL, 1, 1)]


async def test_a_server_that_takes_the_bot_back_keeps_its_data(service):
    for guild in 1, 2, 3:
        await service.run(solitaire.start, guild, guild, ME)
    await service.run(privacy.note_servers, [1, 2, 3], bool, 0)
    await service.run(privacy.note_servers, [], lambda guild: guild != 3, 0)
    await service.run(privacy.note_servers, [2, 3], bool, 100)
    assert not await service.run(privacy.purge, 30 * 86_400 - 1)
    assert [await service.run(privacy.purge, 30 * 86_400) for _ in range(2)] == [True, False]
    assert [game["guild_id"] for game in (await service.run(everything))["solitaires"]] == [2, 3]
