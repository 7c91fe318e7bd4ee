import pytest

from bot.chat.live import leader_store as leaders
from bot.core.games import Post
from bot.core.store import invitation_pings, posts, switches, tokens
from bot.core.visit import SealedToken
from bot.core.visitors import Visitors
from bot.features.admin import privacy
from bot.features.admin import service as settings
from bot.features.challenge import service as challenges
from bot.features.cup import service as cups
from bot.features.daily import reminders, seasons
from bot.features.daily import role_store as champions
from bot.features.daily.season_model import Holder
from bot.features.duel import service as duels
from bot.features.duel.matches import Move
from bot.features.learn import service as puzzles
from bot.features.learn.model import Position
from bot.features.learn.store import add_mistakes
from bot.features.night import store as nights
from bot.features.night.model import Night, Weekday
from bot.features.party import service as parties
from bot.features.party.model import Start
from bot.features.solitaire import service as solitaire
from tests.support.games import DECK, at, everything, visit
from tests.support.requests import configure, fight, fill, play_daily

ME, RIVAL = 700_100_100, 700_200_200
DAY, NOW = 86_400, at("2026-03-01")


def use_everything(tx):
    """Leaves a row in every table."""
    Visitors().store(tx, visit(ME, NOW, has_bot=False))
    for place in 0, 2:
        solitaire.start(tx, visit(ME, NOW, place), as_text=True)
    game = fill(tx, ME, solitaire.start(tx, visit(ME, NOW))[0].game)
    challenges.issue(tx, visit(ME, NOW), game.id)
    add_mistakes(tx, game, [3], NOW)
    puzzles.pose(tx, visit(ME, NOW), Position(DECK, ()), (1,))
    party = parties.call(tx, visit(ME, NOW), 1, 2).contest
    [started] = parties.serve(tx, party.id, [Start(ME, 0)], NOW)
    tokens.keep(tx, started.ref, SealedToken(1, ME, 2, True, NOW + 900, "sealed"))
    posts.save(tx, Post(party.id, "call 1", 1, 1))
    leaders.take_over(tx, 1, [0])
    cup = cups.open_cup(tx, visit(ME, NOW), "", 1, 1).cup
    for user in ME, 6, 7:
        cups.join(tx, visit(user, NOW), cup.id)
    cups.start(tx, visit(ME, NOW), cup.id)
    play_daily(tx, ME, "2026-02-01")
    seasons.close_for_member(tx, ME, NOW + 600)
    configure(tx, NOW, recap_channel_id=5, champion_role_id=6)
    reminders.switch_on(tx, visit(ME, NOW))
    champions.save_holder(tx, Holder(1, ME, 6))
    nights.save(tx, Night(1, 5, Weekday.FRIDAY, 1200, 3, 5))
    play_daily(tx, ME, "2026-03-01")
    fight(tx, ME, RIVAL)
    duels.play(tx, visit(RIVAL), fight(tx, ME, RIVAL, finish=False), 0, Move.HIT)
    play_daily(tx, 5, "2026-03-01")
    privacy.forget(tx, 5, NOW)
    settings.unrank(tx, visit(RIVAL, is_manager=True), ME, undo=False)
    invitation_pings.may_ping(tx, visit(ME, NOW), 6, NOW)
    invitation_pings.may_ping(tx, visit(6, NOW), ME, NOW)
    switches.note_start(tx, ["learn"], NOW)
    assert [table for table, rows in everything(tx).items() if not rows] == [], "Add rows here."


async def test_forgetting_leaves_only_the_servers_own_decision_and_the_opponents_counts(service):
    await service.run(use_everything)
    await service.run(privacy.forget, ME, NOW)
    for days, tables in (29, ["role_holders", "unranked"]), (30, ["unranked"]):
        await service.run(privacy.drop_expired, NOW + days * DAY)
        left = await service.run(everything)
        assert [table for table, rows in left.items() if str(ME) in str(rows)] == tables
    assert [(r["user_id"], r["wins"], r["losses"]) for r in left["records"]] == [(RIVAL, 1, 1)]


async def test_a_place_without_the_bot_goes_after_a_year_unused_and_takes_nothing_else(service):
    await service.run(use_everything)
    await service.run(privacy.note_servers, [], bool, NOW)
    assert not await service.run(privacy.purge, NOW + 365 * DAY - 1)
    assert await service.run(privacy.purge, NOW + 365 * DAY)
    left = await service.run(everything)
    assert {table for table, rows in left.items() if rows} - {"forgotten"} == {
        "solitaires",
        "players",
        "shard_leaders",
        "features_off",
    }
    assert [game["guild_id"] for game in left["solitaires"]] == [0, 2]


async def test_a_server_that_takes_the_bot_back_keeps_its_data(service):
    for server in 1, 2, 3:
        await service.visit(solitaire.start, visit(ME, 0, server))
    await service.run(privacy.note_servers, [], lambda server: server != 3, 0)
    await service.run(privacy.note_servers, [2, 3], bool, 100)
    assert not await service.run(privacy.purge, 30 * DAY - 1)
    assert [await service.run(privacy.purge, 30 * DAY) for _ in range(2)] == [True, False]
    assert [game["guild_id"] for game in (await service.run(everything))["solitaires"]] == [2, 3]


@pytest.mark.parametrize("had_the_bot", [False, True])
async def test_any_use_counts_as_presence(service, had_the_bot):
    await service.visit(solitaire.start, visit(ME, NOW, has_bot=had_the_bot))
    await service.run(privacy.note_servers, [], bool, NOW)
    for days in 20, 300:
        await service.visit(solitaire.start, visit(ME, NOW + days * DAY, has_bot=False))
        await service.run(privacy.note_servers, [], bool, NOW + days * DAY)
        assert not await service.run(privacy.purge, NOW + (days + 364) * DAY)
