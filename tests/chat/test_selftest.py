"""/selftest against a stand-in that breaks each assumption in turn."""

import asyncio
import itertools
import re

import pytest

from bot.features.selftest.model import Check
from bot.features.selftest.trials import Trials
from tests.support import payloads
from tests.support.payloads import Channel, Place
from tests.support.process import TOKEN, eventually

OWNER = 1
REFUSED = {"status": 400, "code": 50035}


async def run(stage, before=None, place=None, answers=("Yes", "Yes")):
    """The report. `before` has what to do before a step, by the step's name."""
    standin, before = stage.standin, before or {}

    def step(name):
        before.get(name, lambda: None)()
        return stage.private(OWNER)[-1] if stage.private(OWNER) else None

    step("command")
    await stage.command(OWNER, "selftest", place or Place.server())
    await stage.press(OWNER, step("row"), answers[0])
    picked = await standin.pick(OWNER, step("select"), "test.pick", Channel(77), wait=False)
    await stage.idle()
    if picked.form:
        step("form")
        await standin.submit(picked, wait=False)
        await stage.idle()
    last = [message for message in stage.private(OWNER) if "### Self-test" in message.text][-1]
    if "3 of 3" in last.text:
        step("ping")
        await stage.press(OWNER, last, answers[1])
    return last.text


def failed(report):
    return [check for check in Check if f"❌ **{check.subject}:**" in report]


async def test_all_pass_and_nothing_is_left_but_the_report(stage, standin):
    before = {name: await stage.stored(name) for name in ("members", "guilds", "solitaires")}
    report = await run(stage)
    assert f"{len(Check)} of {len(Check)} passed" in report, report
    assert len(standin.messages) == 1 and stage.pinged() == [[OWNER]]
    assert before == {name: await stage.stored(name) for name in before}
    assert TOKEN not in report and not re.search(r"\d{8}", report)


@pytest.mark.parametrize(
    ("check", "step", "path", "how"),
    [
        (Check.MESSAGE, "command", "callback", REFUSED),
        (Check.EDIT, "row", "callback", REFUSED),
        (Check.FORM, "select", "callback", REFUSED),
        (Check.PICTURE, "form", "@original", REFUSED),
        (Check.STORED_EDIT, "form", "/messages/1", {"status": 403, "method": "PATCH"}),
        (Check.STORED_DELETE, "form", "/messages/1", {"status": 403, "method": "DELETE"}),
        (Check.CHANNEL_EDIT, "form", "/channels/", {"status": 403, "method": "PATCH"}),
        (Check.PING, "form", "/channels/", {"status": 403, "method": "POST"}),
        (Check.CLEAN_UP, "ping", "/channels/", {"status": 403, "method": "DELETE"}),
    ],
)
async def test_a_refusal_fails_its_own_check_alone(
    stage, standin, complaints, check, step, path, how
):
    report = await run(stage, {step: lambda: standin.fail(path, **how)})
    assert failed(report) == [check] and check.cost in report
    assert len(standin.messages) == 1 + (check is Check.CLEAN_UP)
    complaints.take()


async def test_it_edits_the_pressed_message_by_its_id(stage, standin):
    def refuse():
        standin.fail(f"/messages/{stage.private(OWNER)[0]['id']}", 404, code=10008)

    assert failed(await run(stage, {"form": refuse})) == [Check.STORED_PRESS]


async def test_its_burst_has_several_requests_on_the_wire_at_once(stage, standin, monkeypatch):
    burst, held = Trials._burst, []

    async def watched(trials, tokens):
        hang = standin.hang("/webhooks/", method="POST", times=3)
        sending = asyncio.create_task(burst(trials, tokens))
        await eventually(lambda: not standin.faults)
        held.append(len([entry for entry in standin.log if entry.status is None]))
        hang.release()
        await sending

    monkeypatch.setattr(Trials, "_burst", watched)
    assert not failed(await run(stage)) and held == [3]


async def test_two_runs_at_once_keep_their_own_reports(stage):
    first, second = [(await stage.command(OWNER, "selftest")).message for _ in range(2)]
    for label in "row", "That didn't work", "Yes":
        await stage.press(OWNER, first, "No" if label == "row" else label)
        await stage.press(OWNER, second, "Yes" if label == "row" else label)
    assert Check.ROW in failed(first.text) and Check.ROW not in failed(second.text)


async def test_a_limit_on_follow_ups_fails_the_burst(stage, standin, monkeypatch, complaints):
    follow_up, count = stage.bot.api.follow_up, itertools.count()

    def limited(*arguments):
        if next(count) == 5:
            standin.fail("/webhooks/", 400, code=40094, method="POST")
        return follow_up(*arguments)

    monkeypatch.setattr(stage.bot.api, "follow_up", limited)
    assert failed(await run(stage)) == [Check.BURST] and len(standin.messages) == 1


async def test_a_deferral_that_comes_too_late_is_named(stage, standin, complaints):
    await stage.command(OWNER, "selftest")
    await stage.press(OWNER, stage.private(OWNER)[0], "Yes")
    standin.fail("callback", 400, code=40060)
    await stage.press(OWNER, stage.private(OWNER)[0], "That didn't work")
    [run] = stage.bot.get_cog("SelfTestCog")._runs.values()
    assert run.faults[Check.DEFERRAL] and run.faults[Check.SELECT]
    complaints.take()


async def test_a_heartbeat_that_is_not_answered_is_named(stage, standin, monkeypatch):
    monkeypatch.setattr("bot.chat.gateway._PATIENCE", 0.05)
    standin.gateway.heartbeat_delay = 1
    assert failed(await run(stage)) == [Check.HEARTBEAT]


async def test_a_missing_permission_is_named(stage, standin):
    def without_files(interaction):
        interaction["app_permissions"] = str(int(interaction["app_permissions"]) & ~(1 << 15))

    standin.tamper = without_files
    report = await run(stage)
    assert failed(report) == [Check.PICTURE, Check.PERMISSIONS] and "lacks attach files" in report


async def test_what_the_owner_saw_is_reported(stage):
    assert failed(await run(stage, answers=("No", "No"))) == [Check.ROW, Check.PING]


async def test_it_is_for_the_owner_or_those_who_have_joined_the_team(stage, standin):
    assert "only for the bot's owner" in (await stage.command(2, "selftest")).text
    members = [
        {"user": payloads.user(user), "membership_state": state, "role": "developer"}
        for user, state in ((2, 2), (3, 1), (4, 2))
    ]
    team = {"id": "9", "name": "Team", "icon": None, "owner_user_id": "4", "members": members}
    standin.application["team"] = team
    await stage.restart()
    allowed = ["1 of 3" in (await stage.command(user, "selftest")).text for user in (1, 2, 3)]
    assert allowed == [False, True, False]
    assert "discord.com/users/4" in (await stage.command(2, "help")).text
