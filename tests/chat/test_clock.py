"""The bot keeps Discord's time, whatever the host's clock says."""

import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from bot.chat import clock
from tests.support.exchange import NEW_MESSAGE
from tests.support.process import eventually

REAL = {"exact": clock.exact, "age_of": clock.age_of}
START = 1_800_000_000.25


class Clocks:
    """Discord's clock and the host's two. Time passes only when a test says."""

    def __init__(self):
        self.passed = self.error = self.asleep = 0

    @property
    def true(self):
        return START + self.passed

    def monotonic(self):
        return self.passed - self.asleep

    def reply(self, takes=0.1):
        sent_at = self.monotonic()
        self.passed += takes / 2
        date = formatdate(self.true, usegmt=True)
        self.passed += takes / 2
        clock.note_reply(date, sent_at)

    def interaction(self, delay=0.05):
        """The age that the bot sees in one."""
        number = int(self.true * 1000 - 1_420_070_400_000) << 22
        self.passed += delay
        clock.note_id(number)
        return clock.age_of(number)


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=clocks.monotonic))
    monkeypatch.setattr(clock, "_host_time", lambda: clocks.true + clocks.error)
    monkeypatch.setattr(clock._Setting, "offset", None)
    monkeypatch.setattr(clock._Setting, "doubted", None)
    monkeypatch.setattr(clock._Setting, "has_warned", False)
    return clocks


def test_a_true_clock_is_left_exact_however_slow_the_network(clocks, complaints):
    for takes in 0.01, 0.3, 9:
        clocks.reply(takes)
    assert clocks.interaction(delay=40) == pytest.approx(40, abs=0.01)
    assert clock.exact() == pytest.approx(clocks.true, abs=0.001)


@pytest.mark.parametrize("error", [-300, -2, 2, 8 * 3600])
def test_a_wrong_clock_is_corrected_and_warned_of_once(clocks, complaints, error):
    clocks.error = error
    clocks.reply()
    clocks.reply()
    assert clock.exact() == pytest.approx(clocks.true, abs=1.1)
    for _ in range(30):
        clocks.interaction()
        clocks.reply()
    assert clock.exact() == pytest.approx(clocks.true, abs=0.2)
    assert 0 <= round(clocks.interaction(), 2) < 0.3
    [line] = complaints.take()
    assert ("fast" if error > 0 else "slow") in line


@pytest.mark.parametrize("step", [-600, 8 * 3600])
def test_a_step_of_the_hosts_clock_is_not_felt(clocks, complaints, step):
    clocks.reply()
    clocks.error, clocks.passed = step, clocks.passed + 5
    assert clock.now() == int(clocks.true)
    clocks.reply()
    assert clock.now() == int(clocks.true) and len(complaints.take()) == 1


def test_the_first_interaction_after_the_host_has_slept_sets_the_clock(clocks, complaints):
    clocks.reply()
    clocks.asleep, clocks.passed = 3600, clocks.passed + 3600
    clocks.interaction()
    assert clock.exact() == pytest.approx(clocks.true, abs=0.1)


@pytest.mark.parametrize("date", ["", "soon", "Fri, 99 Foo 2026 99:99:99 GMT"])
def test_an_unreadable_date_is_ignored(clocks, date):
    clock.note_reply(date, 0)
    assert clock.exact() == clocks.true


@pytest.fixture(params=[-300, 3600])
def wrong_host(request, monkeypatch):
    monkeypatch.setattr(clock, "_host_time", lambda: time.time() + request.param)
    monkeypatch.setattr(clock._Setting, "has_warned", False)


@pytest.mark.parametrize("slept", [0, 1000])
async def test_on_a_wrong_host_answers_are_whole_and_deadlines_are_discords(
    wrong_host, stage, monkeypatch, complaints, slept
):
    await stage.idle()
    for name, function in REAL.items():
        monkeypatch.setattr(clock, name, function)
    began = time.time()
    clock._Setting.offset -= slept
    invitation = await stage.command(1, "duel")
    [duel] = await stage.stored("duels")
    assert invitation.kind == NEW_MESSAGE and f"<t:{duel['deadline']}:" in invitation.text
    assert began - 2 < duel["deadline"] - 300 < time.time() + 2
    [line] = complaints.take()
    assert "This host's clock" in line


@pytest.mark.parametrize("error", [-86400, 1200])
def test_one_wrong_date_moves_nothing(clocks, complaints, error):
    clocks.reply()
    clock.note_reply(formatdate(clocks.true + error, usegmt=True), clocks.monotonic())
    assert clock.exact() == pytest.approx(clocks.true, abs=0.01)


async def test_no_clock_can_silence_the_bot(stage, standin, monkeypatch):
    monkeypatch.setattr(clock, "age_of", lambda _: 1200)
    monkeypatch.setattr("bot.chat.first_answer._LAST_CALL", 2000)
    monkeypatch.setattr("bot.chat.reply.WINDOW", 3)
    standin.fail("callback", 502, times=2)
    exchange = await stage.command(1, "solitaire", wait=False)
    await eventually(lambda: stage.requests("callback"))
    stage.now += 1200
    await stage.idle()
    assert "01" in exchange.buttons
