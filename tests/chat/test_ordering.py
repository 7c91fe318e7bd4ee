"""A slow write must never cover a newer one."""

import asyncio
import threading
from dataclasses import replace

import pytest

from bot.chat.live import game as live_game
from bot.coach import hints
from bot.features.duel import invitations
from bot.features.duel import service as duels
from tests.support.games import visit
from tests.support.payloads import Place, snowflake
from tests.support.process import eventually


@pytest.mark.parametrize(
    ("name", "steps", "begin", "first_move"),
    [
        ("duel", [(2, "Accept"), (1, "Stand"), (2, "Stand"), (1, "Rematch")], "Rematch", "Stand"),
        ("solitaire", [(2, "Quit"), (2, "Quit game")], "Play again", "01"),
    ],
)
async def test_a_slow_double_press_that_begins_a_game_does_not_undo_its_first_move(
    stage, standin, name, steps, begin, first_move
):
    message = (await stage.command(1 if name == "duel" else 2, name)).message
    for user_id, label in steps:
        await stage.press(user_id, message, label)
    before = message.copy()
    await stage.press(2, message, begin)
    move_id, stored = message.buttons[first_move], await stage.stored(f"{name}s")
    held = standin.hang("callback")
    await stage.press(2, before, begin, wait=False)
    await held.caught.wait()
    await stage.press(2, message, first_move, wait=False)
    while await stage.stored(f"{name}s") == stored:
        pass
    await standin.command(3, "solitaire")  # A second writer would have finished by now.
    held.release()
    await stage.idle()
    assert move_id not in message.buttons.values()


async def test_a_snapshot_that_is_published_late_is_not_shown(stage, standin):
    table = await stage.duel()
    [duel] = await stage.stored("duels")
    old = await stage.bot.service.run(duels.load, duel["id"])
    await stage.press(1, table, "Stand")
    requests = standin.requests
    stage.bot.kit.games._publish(old)
    await stage.idle()
    assert standin.requests == requests and "user2 to play" in table.text


async def test_a_slow_hint_does_not_cover_the_next_move(stage, standin, monkeypatch):
    board = (await stage.command(1, "solitaire")).message
    move = board.buttons["01"]
    await stage.press(1, board, "Hint")
    is_asked, may_answer, hint = threading.Event(), threading.Event(), hints.hint

    def slow_hint(view):
        is_asked.set()
        may_answer.wait(60)
        return hint(view)

    monkeypatch.setattr(hints, "hint", slow_hint)
    await stage.press(1, board, "Show hint", wait=False)
    await eventually(is_asked.is_set)
    await standin.press(1, board, move)
    may_answer.set()
    await stage.idle()
    assert "01" not in board.buttons and not (await stage.stored("solitaires"))[0]["hinted"]


async def test_a_panel_asked_for_during_a_move_shows_the_move(stage, standin):
    table = await stage.duel()
    held = standin.hang("callback")
    again = await stage.command(2, "duel", wait=False)
    await held.caught.wait()
    await standin.press(1, table, table.buttons["Stand"])
    held.release()
    await stage.idle()
    assert "Your turn" in again.text and "user2 to play" in table.text
    assert ["Your turn" in panel.text for panel in stage.private(2)] == [True]


async def test_a_rematch_that_a_check_finds_first_keeps_the_panels(stage, standin):
    table = await stage.duel()
    for user_id, label in (1, "Stand"), (2, "Stand"), (1, "Rematch"):
        await stage.press(user_id, table, label)
    [duel] = await stage.stored("duels")
    unheard = visit(2, int(stage.now), duel["guild_id"])
    unheard = replace(unheard, request_id=snowflake())
    await stage.bot.service.run(invitations.rematch, unheard, duel["id"])
    before = table.copy()
    await stage.pass_time(5)
    await stage.press(2, before, "Rematch")
    [first], [second] = stage.private(1), stage.private(2)
    assert "Waiting" in first.text and "Your turn" in second.text


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
async def test_presses_at_the_same_instant_make_one_move(stage, monkeypatch):
    monkeypatch.setattr("bot.db.database._LOCK_WAIT_MS", 60_000)
    board = (await stage.command(1, "solitaire")).message
    before, labels = board.copy(), ("01", "01", "02", "17")
    for label in labels:
        await stage.press(1, before, label, wait=False)
    await stage.idle()
    [game] = await stage.stored("solitaires")
    [taken] = set(labels) - board.buttons.keys()
    assert game["moves"] == str(int(taken))


async def test_of_two_cards_posted_at_once_the_newer_stays(stage, standin):
    card = (await stage.command(1, "cup")).message
    held = standin.delay_reply("callback")
    slow = await stage.command(1, "cup", wait=False)
    await held.caught.wait()
    quick = await stage.command(2, "cup", wait=False)
    await eventually(lambda: "continues here" in card.text)
    held.release()
    await stage.idle()
    await stage.press(1, quick.message, "Join")
    assert "user1" in quick.text and f"/{quick.message['id']})" in slow.text


async def test_a_former_message_that_could_not_be_retired_is_at_its_next_press(stage, standin):
    former = await stage.party([1, 2], Place.group_dm())
    standin.expire_tokens()
    present = (await stage.command(1, "party", Place.group_dm())).message
    await stage.restart()
    await stage.press(3, former, "Join")
    assert f"(https://discord.com/channels/@me/50/{present['id']})" in former.text
    assert "01" in stage.private(3)[0].buttons


async def test_an_invitation_accepted_as_it_is_posted_sends_each_panel_once(
    stage, standin, monkeypatch
):
    is_accepted, run = asyncio.Event(), stage.bot.service.run

    async def run_late(job, *arguments):
        if job is live_game._write_all:
            await is_accepted.wait()
        return await run(job, *arguments)

    monkeypatch.setattr(stage.bot.service, "run", run_late)
    invited = await stage.command(1, "duel", wait=False)
    await stage.answered()
    await stage.press(2, invited.message, "Accept", wait=False)
    await eventually(lambda: stage.private(1) and stage.private(2))
    is_accepted.set()
    await stage.idle()
    assert len(invited.followups) == 1
