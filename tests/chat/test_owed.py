"""What the bot owes is kept until Discord confirms it, whatever happens meanwhile."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.chat import clock
from bot.core.owed import Later
from bot.core.store import owed
from bot.db.database import Unavailable
from bot.features.challenge.service import OPEN_SECONDS
from bot.features.night.model import GAME_NIGHT
from tests.support import payloads
from tests.support.dailies import store_dailies
from tests.support.games import at
from tests.support.payloads import CHANNEL_ID, GUILD_ID, THREAD, VIEW_CHANNEL, Channel, Place
from tests.support.process import eventually
from tests.support.standin import SERVER

pytestmark = pytest.mark.usefixtures("known_deck")
HIDDEN = Place.server(app_permissions=SERVER.app_permissions & ~VIEW_CHANNEL)


async def pass_minutes(stage, minutes, step=60):
    for _ in range(0, minutes * 60, step):
        stage.now += step - 10
        await stage.pass_time(10)


async def challenge_about_to_close(stage, place):
    result = await stage.play(1, "solitaire", place)
    card = (await stage.press(1, result, "Challenge friends")).message
    await stage.press(2, card, "Play these cards")
    await stage.fill(2, stage.private(2)[0], range(16, 0, -1))
    await stage.pass_time(10)
    stage.standin.expire_tokens()
    stage.now += OPEN_SECONDS
    return card


async def test_a_challenge_that_closes_in_an_archived_thread_opens_it_again(stage, standin):
    card = await challenge_about_to_close(stage, Place.server(channel_id=77, channel_type=THREAD))
    standin.channels.archived.add(77)
    await stage.pass_time(5)
    assert "user1 wins" in card.text and stage.public()[-1] is card
    await stage.restart()
    await pass_minutes(stage, 2)


async def test_a_challenge_that_closes_in_a_hidden_channel_is_shown_later(stage, standin):
    card = await challenge_about_to_close(stage, SERVER)
    standin.channels.places[CHANNEL_ID] = HIDDEN
    await pass_minutes(stage, 20)
    assert "Play these cards" in card.buttons and len(standin.invalid) < 40
    standin.channels.places[CHANNEL_ID] = SERVER
    await pass_minutes(stage, 6)
    assert "user1 wins" in card.text and stage.public()[-1] is card


async def test_what_is_given_up_is_logged_and_shown_in_the_settings(stage, standin, complaints):
    await challenge_about_to_close(stage, SERVER)
    standin.channels.places[CHANNEL_ID] = HIDDEN
    await pass_minutes(stage, 5 * 24 * 60, step=24 * 3600)
    [line], [row] = complaints.take(), await stage.owed("challenge")
    assert line.startswith("Gave up on challenge") and row["due_at"] is None
    settings = await stage.command(1, "settings", Place.server(channel_id=31))
    assert f"couldn't show a game in <#{CHANNEL_ID}>. I need **View Channel**" in settings.text


@pytest.mark.parametrize(("down_for", "copies"), [(20, 1), (600, 2)])
async def test_a_crash_just_after_a_recap_pings_the_champion_at_least_once(
    stage, standin, down_for, copies
):
    stage.now = at("2026-03-31 12:00")
    await stage.command(1, "settings", recap_channel=Channel(CHANNEL_ID), recap_hour=0)
    await stage.bot.service.run(store_dailies, "2026-03-31", {1: 50}, place=GUILD_ID)
    await stage.pass_time(5)
    held, stage.now = standin.delay_reply("/channels/", method="POST"), at("2026-04-01 00:10")
    await stage.pass_time(5, wait=False)
    await held.caught.wait()
    if copies > 1:
        standin.channels.nonces.clear()
    await stage.restart(down_for)
    await stage.pass_time(10)
    recaps = [message for message in stage.public() if "Champion" in message.text]
    assert len(recaps) == copies and stage.pinged() == [[1]] * copies
    tries = await stage.stored("sent_posts")
    await stage.restart(down_for=11 * 24 * 3600)
    await stage.pass_time(10)
    assert tries and not [row for row in await stage.stored("sent_posts") if row in tries]


async def night_in_a_hidden_channel(stage):
    """Its lobby has just been refused."""
    stage.now = at("2026-03-06 19:49:50")
    await stage.command(1, "game-night", day=4, time="20:00")
    stage.standin.channels.places[CHANNEL_ID] = HIDDEN
    await stage.pass_time(60)
    assert stage.standin.invalid and not stage.public()


async def test_a_refused_lobby_opens_when_the_permission_is_back(stage, standin):
    await night_in_a_hidden_channel(stage)
    standin.channels.places[CHANNEL_ID] = SERVER
    await stage.pass_time(60)
    assert ["Game night" in message.text for message in stage.public()] == [True]


async def test_a_lobby_that_was_never_allowed_is_given_up_at_its_start(stage, complaints):
    await night_in_a_hidden_channel(stage)
    await pass_minutes(stage, 11)
    assert [line[:16] for line in complaints.take()] == ["Gave up on party"]
    assert "couldn't show a game" in (await stage.command(1, "settings")).text


async def test_a_warning_does_not_wait_behind_thousands_of_other_jobs(stage, draws):
    draws += [2] * 4
    await stage.duel()
    await stage.pass_time(115)
    release, started = asyncio.Event(), []

    async def slow_job(debt):
        started.append(debt)
        await release.wait()

    def owe_nights(tx):
        for place in range(5000):
            owed.add(tx, GAME_NIGHT, place, place, 0)

    stage.bot.owed.register(GAME_NIGHT, slow_job)
    await stage.bot.service.run(owe_nights)
    await eventually(lambda: started)
    stage.now += 5
    stage.bot.tick()
    assert await eventually(stage.pinged) == [[1]] and len(started) < 20
    stage.bot.presence.live_shards.clear()
    release.set()


@pytest.mark.parametrize("step", [-600, 8 * 3600])
async def test_a_step_of_the_clock_neither_stalls_nor_floods_the_loop(stage, step):
    runs = []

    async def job(debt):
        runs.append(debt)
        return Later(clock.now() + 10)

    stage.bot.owed.register(GAME_NIGHT, job)
    stage.now += step
    await stage.bot.service.run(owed.add, GAME_NIGHT, 1, 1, int(stage.now))
    await stage.idle()
    await stage.pass_time(20)
    assert len(runs) == 3


async def test_a_job_that_fails_is_logged_and_tried_again_ever_more_rarely(stage, complaints):
    stage.bot.owed.register(GAME_NIGHT, AsyncMock(side_effect=Unavailable("down")))
    await stage.bot.service.run(owed.add, GAME_NIGHT, 1, 1, int(stage.now))
    await stage.pass_time(100)
    early = len(complaints.take())
    await stage.pass_time(100)
    assert early > 2 * len(complaints.take()) > 0


async def test_a_running_bot_backs_its_file_up_but_not_as_it_starts(stage):
    folder = stage.service.file.with_name(f"{stage.service.file.stem}-backups")
    await stage.pass_time(5)
    assert not folder.exists()
    stage.now += 2 * 3600
    await stage.pass_time(5)
    assert len(list(folder.iterdir())) == 1


async def test_a_card_in_an_archived_thread_is_brought_up_to_date(stage, standin):
    thread = Place.server(channel_id=77, channel_type=payloads.THREAD)
    result = await stage.play(1, "solitaire", thread, private=True)
    card = (await stage.press(1, result, "Challenge friends")).message
    await stage.pass_time(10)
    standin.channels.archived.add(77)
    standin.expire_tokens()
    stage.now += 7 * 86_400
    await stage.pass_time(10)
    assert "has closed" in card.text and "⚠️" not in (await stage.command(9, "settings")).text


async def test_a_channel_chosen_just_after_the_last_was_found_deleted_is_kept(stage, standin):
    await stage.command(9, "settings", recap_channel=payloads.Channel(31))
    await stage.pass_time(10)
    standin.fail("/channels/31/messages", 503, times=3)
    standin.delete_channel(31)
    stage.now += 86_400
    await stage.pass_time(15)
    await stage.command(9, "settings", recap_channel=payloads.Channel(32))
    await stage.pass_time(15)
    assert (await stage.stored("guilds"))[0]["recap_channel_id"] == 32
    assert [message["channel_id"] for message in stage.public()] == ["32"]
