"""What the older process still had in flight when a newer one took over."""

import asyncio
from contextlib import AsyncExitStack, closing

import pytest
from discord.webhook.async_ import async_context

from bot.chat import clock
from bot.chat.live.leader import HANDOVER_SECONDS
from bot.core.store import owed
from tests.support.payloads import GUILD_ID
from tests.support.process import eventually
from tests.support.stage import LONG, Stage

pytestmark = pytest.mark.usefixtures("known_deck")


@pytest.fixture(autouse=True)
def low_cards(draws):
    draws.extend([2] * 20)


@pytest.fixture
async def deploy(stage, standin, database, monkeypatch):
    """Starts a newer process, and returns it once the older one stands by."""
    monkeypatch.setattr("bot.chat.live.leader._UNANSWERED_AFTER", LONG)
    async with AsyncExitStack() as stack:

        async def start():
            # discord.py queues a token's requests, and real processes would not share the queue.
            async_context.get()._locks.clear()
            newer = Stage(standin, database)
            stack.enter_context(closing(newer.service))
            await newer.start()
            stack.push_async_callback(newer.stop)
            stage.bot.owed.wake_by(0)
            await eventually(lambda: not stage.bot.leader.is_in_charge)
            return newer

        yield start


async def pass_time(stage, process, seconds):
    """Only `process` does its timed work."""
    for _ in range(0, seconds, 5):
        stage.now += 5
        process.bot.tick()
        await eventually(lambda: not process.bot.tasks.has_timed_work)


async def press(standin, user_id, message, label):
    return await standin.press(user_id, message, message.buttons[label])


async def test_an_edit_that_lands_after_the_newer_processs_is_put_right(stage, standin, deploy):
    table = await stage.duel()
    [first], [second] = stage.private(1), stage.private(2)
    mover, other = (1, 2) if "Your turn" in first.text else (2, 1)
    panels = {1: first, 2: second}
    *_, accept = standin.exchanges.values()
    late = standin.hang(f"{accept.token}/messages/(@original|{table['id']})", method="PATCH")
    await press(standin, mover, panels[mover], "Stand")
    await late.caught.wait()
    newer = await deploy()
    await pass_time(stage, newer, 5)
    await eventually(lambda: "Your turn" in panels[other].text)
    await press(standin, other, panels[other], "Stand")
    await newer.bot.tasks.finish()
    result = table.text
    late.release()
    await eventually(lambda: table.text != result)
    await pass_time(stage, newer, HANDOVER_SECONDS + 5)
    await eventually(lambda: table.text == result)
    await pass_time(stage, newer, 10)
    assert all(row["due_at"] > stage.now for row in await stage.owed("duel"))


async def test_a_panel_that_the_older_process_was_still_sending_is_not_left_behind(
    stage, standin, deploy
):
    table = (await stage.command(1, "duel")).message
    late = standin.delay_reply("/webhooks/", method="POST")
    await press(standin, 2, table, "Accept")
    await eventually(lambda: stage.private(1) and stage.private(2))
    newer = await deploy()
    await pass_time(stage, newer, 5)
    await newer.bot.tasks.finish()
    assert len(stage.private(1) + stage.private(2)) == 3  # It knows nothing of the late one.
    late.release()
    await eventually(lambda: not stage.bot.tasks.has_timed_work)
    await stage.bot.tasks.finish()
    await pass_time(stage, newer, HANDOVER_SECONDS + 5)
    await eventually(lambda: len(stage.private(1)) == len(stage.private(2)) == 1)


async def test_an_invitation_that_the_older_process_was_still_posting_lapses(
    stage, standin, deploy
):
    late = standin.delay_reply("/callback")
    invitation = (await standin.command(1, "duel")).message
    newer = await deploy()
    late.release()
    await stage.bot.tasks.finish()
    await pass_time(stage, newer, 340)
    await eventually(lambda: "lapsed" in invitation.text)


async def test_a_game_that_the_older_process_was_posting_again_gets_its_link(
    stage, standin, deploy
):
    former = (await stage.command(1, "cup")).message
    await stage.pass_time(10)
    late = standin.delay_reply("/callback")
    await standin.command(1, "cup")
    newer = await deploy()
    late.release()
    await stage.bot.tasks.finish()
    await pass_time(stage, newer, HANDOVER_SECONDS + 5)
    await eventually(lambda: "continues here" in former.text)


async def test_a_slow_edit_does_not_leave_a_board_on_an_earlier_card(
    stage, standin, deploy, monkeypatch
):
    board = (await stage.command(1, "solitaire")).message
    late = standin.hang("/webhooks/", method="PATCH")
    with monkeypatch.context() as impatient:
        impatient.setattr("bot.chat.reply.DEFER_AFTER", 0)
        await standin.press(1, board, board.buttons["01"], wait=False)
        await late.caught.wait()
    newer = await deploy()
    for slot in "01", "02":  # The first is out of date, and only redraws the board.
        await standin.press(1, board, board.buttons[slot], wait=False)
        await eventually(lambda slot=slot: slot not in board.buttons)
    await newer.bot.tasks.finish()
    edits = len(standin.history[board["id"]])
    late.release()
    await eventually(lambda: len(standin.history[board["id"]]) > edits)
    await eventually(lambda: "02" not in board.buttons)


async def test_work_that_the_older_process_stored_late_is_found(stage, deploy):
    newer, done = await deploy(), []

    async def job(debt):
        done.append(debt.subject)

    newer.bot.owed.register("test", job)
    await pass_time(stage, newer, 10)
    await stage.service.run(owed.add, "test", 7, GUILD_ID, clock.now())
    await pass_time(stage, newer, HANDOVER_SECONDS)
    assert done == [7]


@pytest.mark.parametrize("ends_first", [True, False])
async def test_a_job_from_before_a_change_of_lead_does_not_cross_off_its_row(
    stage, deploy, ends_first
):
    """Its edits were abandoned, and the row may stand for other work by now."""
    runs, may_end = [], asyncio.Event()

    async def job(debt):
        runs.append(debt.subject)
        with stage.bot.tasks.waiting_for_discord():
            await may_end.wait()

    stage.bot.owed.register("test", job)
    await stage.service.run(owed.add, "test", 7, GUILD_ID, clock.now())
    await eventually(lambda: runs)
    if ends_first:
        may_end.set()
        await stage.bot.tasks.finish()
    await deploy()
    await stage.bot.leader._take_over()
    may_end.set()
    await stage.bot.tasks.finish()
    await pass_time(stage, stage, 10)
    assert runs == [7, 7]


async def end_by_standing(stage):
    for _ in range(2):
        [mover] = [user for user in (1, 2) if "Your turn" in stage.private(user)[-1].text]
        await stage.press(mover, stage.private(mover)[-1], "Stand")


async def test_the_repeat_after_a_restart_brings_no_deleted_result_back(stage, standin):
    table = await stage.duel()
    await stage.restart()
    await end_by_standing(stage)
    await stage.pass_time(10)
    standin.delete(table)
    await stage.pass_time(HANDOVER_SECONDS + 10)
    assert not stage.public() and not await stage.owed("duel")


async def test_a_slow_repeat_stops_no_clock(stage, standin):
    await stage.duel()
    await stage.restart()
    await stage.pass_time(15)
    [mover] = [user for user in (1, 2) if "Your turn" in stage.private(user)[-1].text]
    await stage.press(mover, stage.private(mover)[-1], "Stand")
    await stage.pass_time(HANDOVER_SECONDS - 20)
    [before] = await stage.stored("duels")
    slow = standin.hang("/messages/", method="PATCH", times=3)
    await stage.pass_time(10, wait=False)
    await slow.caught.wait()
    slow.release()
    await stage.pass_time(5)
    [after] = await stage.stored("duels")
    assert after["deadline"] == before["deadline"]


async def test_the_reload_deletes_no_panel_a_second_time(stage, standin):
    table = await stage.duel()
    await stage.restart()
    for _ in range(3):
        await stage.press(1, table, "My hand")
    await stage.pass_time(HANDOVER_SECONDS + 5)
    assert [entry.status for entry in standin.log if entry.method == "DELETE"] == [204] * 3


async def test_a_message_that_lands_after_its_member_is_forgotten_stores_no_token(stage, standin):
    late = standin.delay_reply("/callback")
    await standin.command(1, "duel")
    question = (await standin.command(1, "forget-me")).message
    await press(standin, 1, question, "Delete my data")
    late.release()
    await stage.idle()
    assert await stage.stored("tokens") == []
