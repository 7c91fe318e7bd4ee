"""Many members pressing one party at once, and what that costs in requests."""

import asyncio
import threading

import pytest
from psycopg import ClientCursor

from bot.coach import reviews
from bot.features.night.model import Night, Weekday
from bot.features.night.service import open_night
from bot.features.party import service as parties
from bot.features.party.model import PartyDenial
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from tests.support.games import visit
from tests.support.payloads import CHANNEL_ID, GUILD_ID, snowflake
from tests.support.process import eventually

PLAYERS = range(1, 7)


async def all_press(stage, presses):
    for user_id, message, label in [(user_id, m.copy(), label) for user_id, m, label in presses]:
        await stage.press(user_id, message, label, wait=False)
    await stage.idle()


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
async def test_joins_starts_and_last_slots_at_once_have_one_result(stage, monkeypatch):
    monkeypatch.setattr("bot.db.database._LOCK_WAIT_MS", 60_000)
    reviews.play.cache_clear()
    message = (await stage.command(1, "party", deals=1)).message
    await all_press(stage, [(user_id, message, "Join") for user_id in [*PLAYERS, *PLAYERS]])
    assert "**6 players:**" in message.text
    await all_press(stage, [(1, message, "Start")] * 3)
    boards = {user_id: stage.private(user_id)[0] for user_id in PLAYERS}
    for slot in range(1, 17):
        await all_press(stage, [(n, board, f"{slot:02}") for n, board in boards.items()])
    assert "It's a tie" in message.text and stage.public() == [message]
    assert all("It's a tie" in board.text for board in boards.values())
    assert len(stage.standin.messages) == 7 and len(await stage.stored("solitaires")) == 6
    assert reviews.play.cache_info().misses == 1


async def test_a_move_is_one_request_and_the_scoreboard_one_edit_for_them_all(stage, standin):
    message = await stage.party([1, 2, 3])
    await stage.pass_time(5)
    requests = standin.requests
    for user_id in 1, 2, 3:
        await stage.fill(user_id, stage.private(user_id)[0], range(1, user_id + 2))
    assert standin.requests == requests + 9
    await stage.pass_time(15)
    assert standin.requests == requests + 10
    assert [line[:4] for line in message.text.splitlines()[-3:]] == ["` 4`", "` 3`", "` 2`"]


async def test_a_scoreboard_behind_a_slow_edit_skips_to_the_truth(stage, standin):
    message = await stage.party([1, 2])
    [board] = stage.private(1)
    held, shown = standin.hang("messages"), len(standin.history[message["id"]])
    for slot in range(1, 5):
        await standin.press(1, board, board.buttons[f"{slot:02}"])
        await stage.pass_time(5, wait=False)
        await held.caught.wait()
    held.release()
    await stage.idle()
    assert "` 4`" in message.text and len(standin.history[message["id"]]) == shown + 2


async def test_a_check_shows_a_move_that_was_saved_and_never_shown(stage, standin):
    message = await stage.party([1, 2])
    await stage.pass_time(15)
    game, requests = (await stage.stored("solitaires"))[0], standin.requests
    await stage.bot.service.run(solitaire.place_card, visit(game["user_id"]), game["id"], 0, 1)
    await stage.pass_time(30)
    assert "` 1`" in message.text and standin.requests == requests + 2  # Its board, too.


async def test_a_timed_out_board_gets_the_par_that_another_already_has(stage):
    message = await stage.party([1, 2])
    await stage.fill(1, stage.private(1)[0])
    await stage.fill(2, stage.private(2)[0], [1])
    await Assessor(stage.bot.service).catch_up(int(stage.now), 10)
    await stage.pass_time(125)
    [par] = {game["par"] for game in await stage.stored("solitaires")}
    assert f"· par {par}" in message.text


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_a_crowd_of_joins_shares_a_few_round_trips(stage, monkeypatch):
    await stage.command(1, "party")
    monkeypatch.setattr(stage.bot.owed, "tick", lambda: None)  # Its own trips would be counted.
    trips, execute = [], ClientCursor.execute
    monkeypatch.setattr(ClientCursor, "execute", lambda *call: trips.append(call) or execute(*call))
    party_id = (await stage.stored("contests"))[0]["id"]
    trips.clear()
    visits = [visit(user_id, int(stage.now), GUILD_ID) for user_id in range(100, 151)]
    joins = (
        stage.bot.service.visit_in_crowd(parties.serve, v, party_id, parties.joining(v))
        for v in visits
    )
    *admitted, one_too_many, _ = await asyncio.gather(*joins, return_exceptions=True)
    assert {len(party.entrants) for party in admitted} == {50} and len(trips) == 4
    assert one_too_many.why is PartyDenial.PARTY_FULL


async def test_everyone_who_ties_for_a_game_night_wins_it(stage):
    night = Night(GUILD_ID, CHANNEL_ID, Weekday.MONDAY, time=0, deals=1, minutes=5)
    now = int(stage.now)
    await stage.bot.service.run(open_night, snowflake(), night, now + 10, now)
    await stage.pass_time(5)
    [message] = stage.public()
    await all_press(stage, [(user_id, message, "Join") for user_id in (1, 2)])
    await stage.pass_time(5)
    for user_id in 1, 2:
        await stage.fill(user_id, stage.private(user_id)[0])
    assert [record["night_wins"] for record in await stage.stored("records")] == [1, 1]
    assert (await stage.stored("contests"))[0]["winner_id"] is None


async def test_the_reveal_does_not_wait_for_the_coach(stage, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(reviews, "par", lambda _: release.wait(60) and 0)
    message = await stage.party([1])
    [board] = stage.private(1)
    await stage.fill(1, board, range(1, 16))
    await stage.press(1, board, "16", wait=False)
    await eventually(lambda: "wins the party" in message.text and "wins the party" in board.text)
    release.set()
    await stage.idle()
    await stage.pass_time(5)
    assert "par 0" in message.text and "par 0" in board.text
