import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord import Permissions

from bot.chat.context import Picked
from bot.chat.failures import Failure
from bot.core.denials import Denied
from bot.core.press import UnknownButton
from bot.features.contests import store as contests
from bot.features.contests.model import PARTY, Phase
from bot.features.night.model import Weekday
from bot.features.night.presses import PickNightChannel, PickNightTime
from bot.features.party import presses as contests_presses
from cogs.admin.settings import SettingsCog
from cogs.night import NightsCog
from cogs.party import PartyCog
from tests.cogs.server import ELSEWHERE, HERE, POSTING, SERVER
from tests.support.games import at, everything

FRIDAY = Weekday.FRIDAY.value  # The clock stands on Monday 2 March.


@pytest.fixture
def cog(kit):
    return NightsCog(kit)


@pytest.fixture
def night(cog, server):
    async def night(context=None, **options):
        return await (context or server.admin()).run(cog.configure, **options)

    return night


@pytest.fixture
def opened(kit):
    async def opened():
        rows = (await kit.service.run(everything))["contests"]
        return [await kit.service.run(contests.peek, row["id"]) for row in rows]

    return opened


async def test_with_no_option_it_shows_what_is_set(night, server):
    assert "It is off." in (await night()).text
    answer = await night(day=FRIDAY, time="20h30", deals=2, role=server.add_role(30))
    for words in "Friday, 20:30", f"<t:{at('2026-03-06 20:30')}:f>", "2 deals":
        assert words in answer.text
    assert answer.chosen == (await night()).chosen == [HERE, 30]
    assert answer.shown[-1].is_private and not answer.shown[-1].screen.pings


async def test_monday_and_the_first_minute_of_a_day_are_not_taken_for_nothing(night):
    assert "Monday, 00:00" in (await night(day=0, time="0:00")).text


async def test_a_bare_hour_is_asked_about_and_no_option_is_lost(cog, night, server):
    question = await night(day=0, time="8", minutes=9, role=server.add_role(30))
    assert list(question.buttons) == ["☀ 08:00", "🌙 20:00"]
    assert "It is off." in (await night()).text
    answer = await server.admin().press(cog, question.buttons["🌙 20:00"])
    assert (
        all(words in answer.text for words in ("Monday, 20:00", "9 minutes"))
        and 30 in answer.chosen
    )


async def test_an_option_changes_only_itself_and_a_day_with_a_time_moves_it_here(night, server):
    await night(day=FRIDAY, time="8pm", deals=2, role=server.add_role(30))
    panel = await night(server.admin(channel_id=ELSEWHERE), time="9pm")
    assert "Friday, 21:00" in panel.text and panel.chosen == [HERE, 30]
    panel = await night(server.admin(channel_id=ELSEWHERE), day=FRIDAY, time="9pm")
    assert "2 deals" in panel.text and panel.chosen == [ELSEWHERE, 30]


async def test_a_bad_time_or_role_is_refused_on_the_panel(night):
    for options, why in [
        ({"time": "8pm EST"}, "can't read that time"),
        ({"time": "8pm", "role": SimpleNamespace(id=SERVER)}, "don't ping everyone"),
    ]:
        text = (await night(day=FRIDAY, **options)).text
        assert why in text and "It is off." in text


async def test_a_time_in_discords_own_form_gives_the_day_too(night):
    assert "Friday, 20:00" in (await night(time=f"<t:{at('2027-01-08 20:00')}:t>")).text


@pytest.mark.parametrize(("is_undone", "lobbies"), [(False, 0), (True, 1)])
async def test_skip_next_skips_one_week_however_often_it_is_pressed(
    cog, night, server, opened, is_undone, lobbies
):
    skip = (await night(day=FRIDAY, time="8pm")).buttons["Skip next"]
    for _ in range(2):
        panel = await server.admin().press(cog, skip)
    assert f"<t:{at('2026-03-13 20:00')}:f>" in panel.text
    if is_undone:
        await server.admin().press(cog, panel.buttons["Undo"])
    for moment in "06 19:50", "06 19:51":
        await server.wait_until(f"2026-03-{moment}")
    assert len(await opened()) == lobbies
    await server.wait_until("2026-03-13 19:50")
    assert len(await opened()) == lobbies + 1


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"day": FRIDAY}, "NIGHT_NEEDS_DAY_AND_TIME"),
        ({"time": "8"}, "NIGHT_NEEDS_DAY_AND_TIME"),
        ({"day": FRIDAY, "time": "8pm", "off": True}, "NIGHT_ON_AND_OFF"),
    ],
)
async def test_bad_input_changes_nothing(night, options, why):
    with pytest.raises(Denied, match=why):
        await night(**options)
    assert "It is off." in (await night()).text


async def test_only_a_manager_may_and_only_with_buttons_that_were_offered(
    cog, server, fake_context
):
    with pytest.raises(Denied, match="NOT_A_MANAGER"):
        await fake_context().run(cog.configure)
    with pytest.raises(Denied, match="NOT_A_MANAGER"):
        await fake_context().press(cog, PickNightTime(FRIDAY, 1200, 0, 0, 0))
    with pytest.raises(UnknownButton):
        await server.admin().press(cog, PickNightTime(FRIDAY, 1200, 99, 0, 0))


async def test_what_would_stop_it_is_named_with_its_fix(night, server):
    quiet = server.add_role(30, mentionable=False)
    loud = POSTING | Permissions(mention_everyone=True)
    for context, role, fix in [
        (server.admin(has_bot=False), None, "Add me as a member"),
        (server.admin(bot_may=Permissions(view_channel=True)), None, "**Send Messages**"),
        (server.admin(may=loud), quiet, "allow anyone to mention"),
        (server.admin(bot_may=loud), quiet, "allow anyone to mention"),
    ]:
        text = (await night(context, day=FRIDAY, time="8pm", role=role)).text
        assert fix in text and "Not saved" in text
        assert "It is off." in (await night()).text
    context = server.admin(may=loud, bot_may=loud)
    assert 30 in (await night(context, day=FRIDAY, time="8pm", role=quiet)).chosen


async def test_no_night_is_accepted_unchecked(kit, night):
    kit.api.channel.side_effect = Failure(503)
    with pytest.raises(Denied, match="CANNOT_CHECK"):
        await night(day=FRIDAY, time="8pm")
    assert "It is off." in (await night()).text


async def test_an_unposted_lobby_follows_the_night_to_another_channel(night, server, opened):
    await night(day=FRIDAY, time="8pm")
    await server.wait_until("2026-03-06 19:50")
    await night(server.admin(channel_id=ELSEWHERE), day=FRIDAY, time="8pm")
    await server.wait_until("2026-03-06 19:52")
    assert [party.channel_id for party in await opened()] == [ELSEWHERE]


@pytest.fixture
async def lobby(kit, night, server, opened, fake_context):
    """It is 19:56, and member 1 has joined the lobby of a night at 20:00."""
    await night(day=FRIDAY, time="8pm")
    await server.wait_until("2026-03-06 19:50")
    [lobby] = await opened()
    await kit.service.run(contests.set_address, lobby.id, HERE, 500)
    await fake_context(private=False).press(PartyCog(kit), contests_presses.Join(lobby.id))
    await server.wait_until("2026-03-06 19:56")
    return lobby


async def test_an_open_lobby_moves_with_its_players(kit, lobby, night, server, opened):
    assert "starts at the new time" in (await night(time="20:05")).text
    await server.wait_until("2026-03-06 19:57")
    assert [(p.id, p.deadline) for p in await opened()] == [(lobby.id, at("2026-03-06 20:05"))]
    assert "user1" in kit.games.public.text and str(at("2026-03-06 20:05")) in kit.games.public.text


async def test_off_calls_the_lobby_off_and_on_revives_it(kit, lobby, night, server, opened):
    assert "lobby is called off" in (await night(off=True)).text
    await server.wait_until("2026-03-06 19:57")
    assert "called off" in kit.games.public.text
    await night(day=FRIDAY, time="8pm")
    await server.wait_until("2026-03-06 19:58")
    assert len(await opened()) == 1 and "user1" in kit.games.public.text


async def test_another_day_calls_the_lobby_off(lobby, night):
    assert "lobby is called off" in (await night(day=0)).text


@pytest.mark.parametrize(("deals_played", "nights"), [(0, 2), (1, 1)])
async def test_a_move_west_holds_tonights_night_unless_one_was_played(
    kit, lobby, server, opened, deals_played, nights
):
    ended = replace(lobby, phase=Phase.OVER if deals_played else Phase.LAPSED, round=deals_played)
    await kit.service.run(contests.save, ended)
    await server.wait_until("2026-03-06 21:00")
    await server.admin().run(SettingsCog(kit).configure, timezone="New York")
    await server.wait_until("2026-03-07 00:50")
    assert len(await opened()) == nights


async def test_what_goes_wrong_later_is_shown_in_settings(kit, night, server):
    async def shown():
        return (await server.admin().run(SettingsCog(kit).configure)).text

    role = server.add_role(30)
    await night(server.admin(channel_id=ELSEWHERE), day=FRIDAY, time="8pm", role=role)
    assert "Friday, 20:00" in await shown() and "⚠️" not in await shown()
    server.add_role(30, mentionable=False)
    assert "can't ping that role" in await shown()
    del server.roles[30]
    assert "role was deleted" in await shown()
    server.overwrite(ELSEWHERE, SERVER, deny=["view_channel"])
    assert "can't post in that channel" in await shown()
    del server.channels[ELSEWHERE]
    assert "channel was deleted" in await shown()


async def test_the_lobby_opens_ten_minutes_before_once_a_week(night, server, opened):
    await night(day=FRIDAY, time="8pm", deals=2, minutes=4, role=server.add_role(30))
    for moment, lobbies in ("19:49:58", 0), ("19:50", 1), ("19:55", 1), ("20:30", 1):
        await server.wait_until(f"2026-03-06 {moment}")
        assert len(await opened()) == lobbies
    await server.wait_until("2026-03-13 19:50")
    first, second = await opened()
    assert (first.rounds, first.minutes, first.role_id, first.host_id) == (2, 4, 30, None)
    assert (first.deadline, second.deadline) == (at("2026-03-06 20:00"), at("2026-03-13 20:00"))


async def test_one_set_for_the_next_few_minutes_opens_at_once(night, server, opened):
    await server.wait_until("2026-03-02 12:00")
    await night(day=0, time="12:05")
    await server.wait_until("2026-03-02 12:00")
    assert [party.deadline for party in await opened()] == [at("2026-03-02 12:05")]


@pytest.mark.parametrize(("back_at", "lobbies"), [("19:59", 1), ("20:00", 0)])
async def test_a_bot_that_was_down_opens_it_late_or_skips(night, server, opened, back_at, lobbies):
    await night(day=FRIDAY, time="8pm")
    await server.wait_until(f"2026-03-06 {back_at}")
    assert len(await opened()) == lobbies


async def test_two_callers_or_a_repeated_command_open_one(cog, night, time, server, opened):
    await night(day=FRIDAY, time="8pm")
    time.now = at("2026-03-06 19:50")
    await asyncio.gather(cog.open_lobby(SERVER), cog.open_lobby(SERVER))
    assert f"<t:{at('2026-03-06 20:00')}:f>" in (await night(day=FRIDAY, time="20:00")).text
    await server.wait_until("2026-03-06 19:51")
    assert len(await opened()) == 1


async def test_a_change_of_zone_moves_it_at_once(kit, night, server, opened):
    await night(day=0, time="21:15")
    await server.wait_until("2026-03-02 12:00")
    await server.admin().run(SettingsCog(kit).configure, timezone="Tokyo")
    await server.wait_until("2026-03-02 12:05")
    assert [party.deadline for party in await opened()] == [at("2026-03-02 12:15")]


async def test_off_ends_it(night, server, opened):
    await night(day=FRIDAY, time="8pm")
    assert "It is off." in (await night(off=True)).text
    await server.wait_until("2026-03-06 19:50")
    assert await opened() == []


@pytest.mark.parametrize(("day", "hour"), [(FRIDAY, "21:30"), (6, "midnight"), (2, "09:00")])
async def test_a_skip_stays_with_its_week_wherever_the_night_moves(
    cog, night, server, opened, day, hour
):
    old_panel = await night(day=FRIDAY, time="09:00")
    await server.wait_until("2026-03-09 12:00")
    await server.admin().press(cog, old_panel.buttons["Skip next"])
    assert "Skipped: " in (await night(day=day, time=hour)).text
    for moment in "11 08:55", "13 08:55", "13 21:25", "15 23:55":
        await server.wait_until(f"2026-03-{moment}")
    assert not await opened()
    await server.wait_until("2026-03-16 12:00")
    assert "Skip next" in (await night()).buttons


async def test_after_three_empty_nights_it_pauses_until_an_admin_resumes_it(
    kit, cog, night, server, opened
):
    PartyCog(kit)
    await night(day=FRIDAY, time="8pm")
    for day in 6, 13, 20, 27:
        for moment in "19:50", "19:51", "19:52":
            await server.wait_until(f"2026-03-{day:02} {moment}")
        await server.wait_until(f"2026-03-{day:02} 20:00")
        await kit.games.advance(PARTY, (await opened())[-1].id)
    panel = await night()
    assert len(await opened()) == 3 and "Paused" in panel.text
    assert "Next: " in (await server.admin().press(cog, panel.buttons["Resume"])).text
    await server.wait_until("2026-04-03 19:50")
    assert len(await opened()) == 4


async def test_a_lobby_moves_to_another_channel_with_its_players_and_no_ping(
    kit, cog, lobby, night, server
):
    await night(role=server.add_role(30))
    await server.admin().press(cog, PickNightChannel(), picked=Picked(ELSEWHERE))
    await server.wait_until("2026-03-06 19:57")
    channel, moved = kit.poster.posted[-1]
    assert channel == ELSEWHERE and "user1" in moved.text and not moved.screen.pings
    await kit.games.advance(PARTY, lobby.id)
    assert f"has moved to <#{ELSEWHERE}>" in kit.games.public.text
