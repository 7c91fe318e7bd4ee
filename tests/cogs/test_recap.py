import re
from datetime import date
from unittest.mock import AsyncMock

import pytest

from bot.chat.components import pictures_of
from bot.chat.failures import UNKNOWN_CHANNEL, Failure
from bot.core.denials import Denied
from bot.core.parts import ON_TIDY
from bot.core.store import people
from bot.features.admin import service as settings
from bot.features.daily import presses, recaps, reminders
from bot.features.daily.post_model import MOST_PINGS, MOST_REMINDED
from bot.features.night import store as nights
from bot.features.night.model import Night, Weekday
from cogs.admin.settings import SettingsCog
from cogs.daily.post import RecapCog
from tests.cogs.server import ADMIN, ELSEWHERE, HERE, SERVER
from tests.support.dailies import store_dailies
from tests.support.games import at, visit
from tests.support.requests import configure, play_daily


@pytest.fixture
async def cog(kit, time):
    await kit.service.run(configure, time.now, recap_channel_id=HERE)
    return RecapCog(kit)


@pytest.fixture
def recap_of(kit, cog, server):
    """Stores a day's scores by member, and returns its recap if there is one."""

    async def recap_of(day, scores):
        await kit.service.run(store_dailies, day, scores)
        kit.poster.posted.clear()
        following = date.fromordinal(date.fromisoformat(day).toordinal() + 1)
        await server.wait_until(f"{following} 00:10")
        await server.wait_until(f"{following} 00:11")
        assert len(kit.poster.posted) <= 1
        return kit.poster.posted[0][1] if kit.poster.posted else None

    return recap_of


async def test_it_comes_on_the_second_and_asks_the_database_nothing_until_then(
    kit, cog, server, monkeypatch
):
    await kit.service.run(store_dailies, "2026-03-02", {1: 40})
    for moment in "00:00", "00:01":
        await server.wait_until(f"2026-03-03 {moment}")
    with monkeypatch.context() as patch:
        patch.setattr(kit.service, "_transactions", None)
        await server.wait_until("2026-03-03 00:09:59")
    await server.wait_until("2026-03-03 00:10")
    assert len(kit.poster.posted) == 1


async def test_a_server_that_the_bot_has_left_gets_none(kit, recap_of):
    kit.presence.is_in.return_value = False
    assert await recap_of("2026-03-02", {1: 40}) is None


async def test_it_leads_with_today_and_has_the_podium_and_pings_nobody(recap_of):
    recap = await recap_of("2026-03-02", {user: 60 - user for user in range(1, 14)})
    assert re.findall(r"user(\d+)", recap.text) == [str(user) for user in range(1, 4)]
    assert (
        "Daily deal, 3 March" in recap.screen.parts[0] and recap.screen.parts[1][0].label == "Play"
    )
    assert not recap.screen.pings


async def test_it_names_the_best_form_and_nobody_who_is_unranked(kit, recap_of):
    await kit.service.run(people.unrank, SERVER, 3)
    await kit.service.run(store_dailies, "2026-03-02", {1: 50, 2: 30, 3: 40})
    await kit.service.run(lambda tx: tx.exec_driver_sql("UPDATE solitaires SET usual = 21"))
    text = (await recap_of("2026-03-02", {})).text
    assert "**Best form** · user2\n-# 9 above their usual" in text and "user3" not in text


async def test_it_names_a_game_night_only_on_its_day(kit, recap_of):
    await kit.service.run(nights.save, Night(SERVER, HERE, Weekday.WEDNESDAY, 20 * 60, 3, 5))
    assert "Game night" not in (await recap_of("2026-03-02", {1: 40})).text
    recap = await recap_of("2026-03-03", {1: 40})
    assert f"Game night <t:{at('2026-03-04 20:00')}:" in recap.text


async def test_the_months_last_has_its_champion_and_pings_only_them(recap_of):
    await recap_of("2026-03-02", {1: 50, 2: 40, 3: 30, 4: 20})
    recap = await recap_of("2026-03-31", {})
    assert pictures_of(recap.screen)[0].alt.startswith("Champion of March 2026: 1. 100")
    assert recap.text.splitlines()[2:7] == [
        "### Champion of March 2026",
        "👑 <@1>",
        "**100 month points**",
        "`2.` `55` user2 🥈",
        "`3.` `33` user3 🥉",
    ]
    assert recap.screen.pings.users == [1]


async def test_two_who_tie_are_both_crowned_and_both_pinged(recap_of):
    await recap_of("2026-03-30", {1: 50, 2: 40, 3: 30})
    recap = await recap_of("2026-03-31", {1: 40, 2: 50, 3: 30})
    assert "### Champions of March 2026\n👑 <@1>, <@2>\n**140 month points**\n`3" in recap.text
    assert recap.screen.pings.users == [1, 2]


async def test_remind_me_is_a_members_own_switch(cog, recap_of, fake_context):
    press = (await recap_of("2026-03-02", {1: 40})).buttons["Remind me daily"]
    for _ in range(2):
        context = await fake_context(2).press(cog, press)
    assert context.shown[-1].is_private
    recap = await recap_of("2026-03-03", {1: 40})
    assert "<@2>" in recap.text and recap.screen.pings.users == [2]
    await fake_context(2).press(cog, context.buttons["Stop reminding me"])
    assert "<@2>" not in (await recap_of("2026-03-04", {1: 40})).text


async def test_it_lapses_after_a_week_without_play(cog, recap_of, fake_context):
    for user in 2, 3:
        await fake_context(user).press(cog, presses.RemindMe())
    last_pinged = {}
    for day in range(2, 16):
        scores = {1: 40} | ({3: 40} if day in (5, 14) else {})
        recap = await recap_of(f"2026-03-{day:02}", scores)
        last_pinged |= dict.fromkeys(recap.screen.pings.users, day)
    assert last_pinged == {2: 8, 3: 11}


async def test_it_lapses_where_no_post_comes_any_more(kit, cog, fake_context):
    async def reminded_after_tidying(moment):
        for tidy in kit.parts.of(ON_TIDY):
            await kit.service.run(tidy, at(moment))
        return await kit.service.run(reminders.in_place, SERVER)

    for user in 2, 3:
        await fake_context(user).press(cog, presses.RemindMe())
    await kit.service.run(configure, recap_off=True)
    await kit.service.run(store_dailies, "2026-03-08", {3: 40})
    assert await reminded_after_tidying("2026-03-10 23:00") == [2, 3]
    assert await reminded_after_tidying("2026-03-11 00:00") == [3]


async def test_catching_up_after_an_outage_reminds_once(kit, cog, server, fake_context):
    await fake_context(2).press(cog, presses.RemindMe())
    for day in "2026-03-02", "2026-03-03":
        await kit.service.run(store_dailies, day, {1: 40})
    for moment in "12:00:00", "12:00:05", "12:00:10":
        await server.wait_until(f"2026-03-04 {moment}")
    assert [seen.screen.pings.users for _, seen in kit.poster.posted] == [[], [2]]


@pytest.mark.parametrize("champions", [1, 30, 120])
async def test_the_fullest_recap_is_within_discords_limits(
    kit, cog, recap_of, fake_context, time, champions
):
    time.now, first = at("2026-03-31"), 2**62
    asking = [visit(first + n, time.now) for n in range(MOST_REMINDED)]
    await kit.service.run(lambda tx: [reminders.switch_on(tx, one) for one in asking])
    await fake_context(first).press(cog, presses.RemindMe())
    with pytest.raises(Denied, match="REMINDERS_FULL"):
        await fake_context(1).press(cog, presses.RemindMe())
    scores = {2 * first - n: 50 if n <= champions else 40 for n in range(1, champions + 20)}
    await kit.service.run(store_dailies, "2026-03-31", scores, name="*" * 32)
    recap = await recap_of("2026-03-31", {})
    assert len(recap.screen.pings.users) == min(champions + MOST_REMINDED, MOST_PINGS)
    assert set(map(int, re.findall(r"<@(\d+)>", recap.text))) == set(recap.screen.pings.users)


async def test_remind_me_says_so_if_the_recap_is_off(kit, cog, fake_context):
    await kit.service.run(configure, recap_off=True)
    with pytest.raises(Denied, match="NO_RECAP"):
        await fake_context().press(cog, presses.RemindMe())


async def test_podiums_lost_with_their_channel_go_to_the_next(kit, server, recap_of, monkeypatch):
    with monkeypatch.context() as patch:
        gone = Failure(404, UNKNOWN_CHANNEL)
        patch.setattr(kit.poster, "post", AsyncMock(side_effect=gone))
        await recap_of("2026-03-02", {1: 40})
    assert await recap_of("2026-03-03", {1: 40}) is None
    await kit.service.run(configure, at("2026-03-04 09:00"), recap_channel_id=ELSEWHERE)
    for moment in "09:00:00", "09:00:05":
        await server.wait_until(f"2026-03-04 {moment}")
    posted = [
        (channel, re.search("Recap of .. ?March", seen.text)[0])
        for channel, seen in kit.poster.posted
    ]
    assert posted == [(ELSEWHERE, f"Recap of {day} March") for day in (2, 3)]


async def test_a_post_that_is_still_owed_goes_to_a_new_channel(kit, cog, server):
    await kit.service.run(store_dailies, "2026-03-02", {1: 40})
    await kit.service.run(recaps.schedule, SERVER, at("2026-03-03 00:10"))
    await kit.service.run(configure, at("2026-03-03 00:10"), recap_channel_id=ELSEWHERE)
    await server.wait_until("2026-03-03 00:10")
    [(channel, seen)] = kit.poster.posted
    assert channel == ELSEWHERE and "Recap of 2 March" in seen.text


async def finish(kit, user, began, ended=None, **how):
    await kit.service.run(people.note, SERVER, user, f"user{user}", "en")
    await kit.service.run(play_daily, user, began, ended, **how)


async def test_it_waits_for_its_hour_and_has_those_who_finished_earlier(kit, cog, server):
    await kit.service.run(configure, at("2026-03-02 12:00"), post_hour=9)
    await finish(kit, 7, "2026-03-03 06:00")
    for moment in "06:00", "08:59:59":
        await server.wait_until(f"2026-03-03 {moment}")
    assert not kit.poster.posted
    await server.wait_until("2026-03-03 09:00")
    await finish(kit, 8, "2026-03-03 10:00")
    for moment in "09:01", "10:00":
        await server.wait_until(f"2026-03-03 {moment}")
    [(_, posted)] = kit.poster.posted
    assert "user7" in posted.text and "user8" in kit.games.public.text


async def test_it_comes_daily_until_nobody_has_played_for_a_week_and_a_finisher_wakes_it(
    kit, cog, server, recap_of
):
    for day in range(2, 9):
        assert f"Daily deal, {day + 1} March" in (await recap_of(f"2026-03-{day:02}", {})).text
    assert "Resting" in (await server.admin().run(SettingsCog(kit).configure)).text
    assert await recap_of("2026-03-09", {}) is None
    await finish(kit, 1, "2026-03-10 12:00")
    await server.wait_until("2026-03-10 12:00")
    assert [channel for channel, _ in kit.poster.posted] == [HERE]
    assert "Next post" in (await server.admin().run(SettingsCog(kit).configure)).text
    assert await recap_of("2026-03-10", {})


async def test_a_channel_that_is_cleared_and_chosen_again_gets_the_days_post_once(kit, cog, server):
    await kit.service.run(configure, at("2026-03-02 12:00"), post_hour=9)
    for hour in "07", "10":
        for change in {"recap_off": True}, {"recap_channel_id": HERE, "post_hour": 9}:
            await kit.service.run(configure, at(f"2026-03-03 {hour}:00"), **change)
        for minute in "00", "01":
            await server.wait_until(f"2026-03-03 {hour}:{minute}")
        assert len(kit.poster.posted) == 1


async def test_a_missed_champion_is_pinged_in_the_next_channel_beside_another_channels_card(
    kit, server, recap_of, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(kit.poster, "post", AsyncMock(side_effect=Failure(404, UNKNOWN_CHANNEL)))
        await recap_of("2026-03-31", {1: 40})
    await finish(kit, 2, "2026-04-01 08:00")
    await server.wait_until("2026-04-01 08:00")
    await kit.service.run(configure, at("2026-04-01 09:00"), recap_channel_id=ELSEWHERE)
    for moment in "09:00:00", "09:00:05":
        await server.wait_until(f"2026-04-01 {moment}")
    posted = [(channel, list(seen.screen.pings.users)) for channel, seen in kit.poster.posted]
    assert posted == [(HERE, []), (ELSEWHERE, [1])]


async def test_hiding_the_scores_takes_todays_down(kit, cog, server):
    await finish(kit, 7, "2026-03-02 12:00")
    await server.wait_until("2026-03-02 12:00")
    assert "user7" in kit.games.public.text
    await kit.service.run(configure, at("2026-03-02 12:01"), daily_card=False)
    await server.wait_until("2026-03-02 12:01")
    assert "user7" not in kit.games.public.text


async def test_a_late_finish_corrects_both_posts_that_show_its_day(kit, cog, server):
    await finish(kit, 1, "2026-03-02 12:00", slots=range(16, 0, -1))
    for moment in "02 12:00", "02 12:01", "03 00:10", "03 00:11":
        await server.wait_until(f"2026-03-{moment}")
    await finish(kit, 2, "2026-03-02 23:59", "2026-03-03 08:00")
    texts = []
    for post in await kit.games.take_owed():
        await kit.games.advance(*post)
        texts.append(kit.games.public.text)
    assert len(texts) == 2 and all("`1.` `46` user2 🥇\n`2.`" in text for text in texts)


async def test_hidden_scores_stay_hidden_under_the_recap(kit, recap_of):
    await kit.service.run(configure, daily_card=False)
    await kit.service.run(store_dailies, "2026-03-03", {7: 40})
    text = (await recap_of("2026-03-02", {1: 40})).text
    assert "user1" in text and "user7" not in text


async def test_a_long_outage_drops_old_recaps_but_not_the_months_last(kit, cog, server):
    for day in "2026-03-30", "2026-03-31", "2026-04-01", "2026-04-08":
        await kit.service.run(store_dailies, day, {1: 40})
    for second in range(0, 20, 5):
        await server.wait_until(f"2026-04-10 12:00:{second:02}")
    days = [re.search("Daily deal, (.*)", seen.text)[1] for _, seen in kit.poster.posted]
    assert days == ["1 April", "9 April", "10 April"]


async def test_unranking_after_the_close_leaves_the_others_points(kit, cog, server):
    await kit.service.run(store_dailies, "2026-03-02", {1: 50, 2: 40, 3: 30})
    admin = visit(ADMIN, at("2026-04-01 00:10"), is_manager=True)
    await kit.service.run(settings.unrank, admin, 3, undo=False)
    await server.wait_until("2026-04-01 00:10")
    assert kit.poster.posted[-1][1].text.splitlines()[5] == "`2.` `40` user2 🥈"


async def test_a_refused_post_whose_channel_is_switched_off_comes_with_a_finisher(kit, cog, server):
    await kit.service.run(store_dailies, "2026-03-02", {1: 40})
    await kit.service.run(recaps.schedule, SERVER, at("2026-03-03 00:10"))
    await kit.service.run(configure, at("2026-03-03 00:10"), recap_off=True)
    await server.wait_until("2026-03-03 00:10")
    await finish(kit, 2, "2026-03-03 10:00")
    await server.wait_until("2026-03-03 10:00")
    [(_, posted)] = kit.poster.posted
    assert posted.text.startswith("### Daily deal, 3 March") and "user2" in posted.text
