"""Whatever Discord leaves out or adds, the session lasts and the member gets an answer."""

import asyncio
import random

import pytest

from bot.chat import errors
from tests.support import payloads
from tests.support.payloads import THREAD, VOICE_CHANNEL, Channel, Place, User
from tests.support.process import eventually
from tests.support.standin import SERVER

NEEDED_TO_ANSWER = {("id",), ("token",), ("application_id",)}
NEEDED_TO_KNOW_IT_IS_OURS = {("type",), ("data", "custom_id")}


@pytest.fixture(autouse=True)
def one_session_and_a_fresh_log(standin):
    errors._warn_once.cache_clear()
    yield
    assert len(standin.gateway.sessions) <= 1


def paths(value, path=()):
    """The way to every field, but for those inside a pressed message's components."""
    if isinstance(value, dict | list) and path != ("message", "components"):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def without(*gone, null=False):
    def tamper(interaction):
        for *way, last in gone:
            parent = interaction
            for step in way:
                parent = parent[step]
            if null:
                parent[last] = None
            else:
                del parent[last]

    return tamper


@pytest.mark.parametrize(
    ("place", "tamper"),
    [
        (SERVER, without(["channel"])),
        (SERVER, without(["channel"], ["channel_id"])),
        (Place.group_dm(), without(["channel"])),
        (Place.server(channel_type=VOICE_CHANNEL), None),
        (Place.server(channel_type=THREAD), None),
        (Place.server(channel_type=99), None),
    ],
)
async def test_a_game_is_played_in_a_channel_that_is_missing_or_partial(
    stage, standin, place, tamper
):
    standin.tamper = tamper
    board = (await stage.command(1, "solitaire", place)).message
    await stage.press(1, board, "01")
    assert "01" not in board.buttons and "02" in board.buttons


@pytest.mark.parametrize("kind", [payloads.TEXT_CHANNEL, VOICE_CHANNEL, THREAD])
async def test_a_partial_channel_can_be_chosen(stage, standin, kind):
    answer = await stage.command(1, "settings", recap_channel=Channel(77, kind))
    assert "✅ Saved" in answer.text and stage.requests("/channels/77/messages")


@pytest.mark.parametrize(
    "tamper",
    [
        lambda sent: sent["data"].update(type=4, name="launch"),
        lambda sent: sent["data"].update(type=99),
        without(["member"]),
    ],
    ids=["entry point", "unknown command type", "nobody"],
)
async def test_what_cannot_be_played_is_answered(stage, standin, complaints, tamper):
    standin.tamper = tamper
    for _ in range(2):
        assert "Sorry" in (await stage.command(1, "help")).text
    assert complaints.take()


@pytest.mark.parametrize("place", [SERVER, Place.group_dm()], ids=["server", "group DM"])
async def test_any_field_may_be_missing_or_null(stage, standin, complaints, caplog, place):
    rng, people = random.Random(18), iter(range(100, 10_000))
    role, board = standin.add_role(), (await stage.command(1, "help", place)).message
    press = next(iter(board.buttons.values()))
    options = {"member": User(2), "private": True}
    if place is SERVER:
        options |= {"a_role": role, "a_thread": Channel(77, THREAD)}
    for send in (
        lambda user: standin.command(user, "stats", place, wait=False, **options),
        lambda user: standin.command(
            user, "Challenge to blackjack", place, wait=False, target=User(1)
        ),
        lambda user: standin.press(user, board, press, wait=False),
    ):
        standin.tamper = None
        count = len(list(paths((await send(next(people))).interaction)))
        for number in range(count):

            def tamper(interaction, number=number):
                path = list(paths(interaction))[number]
                if path not in NEEDED_TO_ANSWER | NEEDED_TO_KNOW_IT_IS_OURS:
                    without(path, null=rng.random() < 0.5)(interaction)

            standin.tamper = tamper
            sent = await send(next(people))
            await eventually(lambda sent=sent: sent.kind)
    await stage.idle()
    assert not [record for record in caplog.records if record.exc_info]
    lines = [line for line in complaints.take() if "Could not read" in line]
    assert lines and len(set(lines)) == len(lines)


async def test_no_event_ends_the_session(stage, standin, complaints):
    known = set(stage.bot._connection.parsers) - {"READY", "RESUMED"}
    junk = [None, {}, [], {"id": "x"}, {"guild_id": str(payloads.GUILD_ID), "type": 99}]
    for _ in range(2):
        for event in "SOMETHING_NEW", *sorted(known):
            for data in junk:
                await standin.gateway.announce(event, data)
    assert "01" in (await stage.command(1, "solitaire")).buttons
    lines = complaints.take()
    assert any("INTERACTION_CREATE" in line for line in lines) and len(set(lines)) == len(lines)


async def test_an_autocomplete_needs_no_channel_and_no_known_command(stage, standin):
    standin.tamper = lambda sent: sent["data"].update(name="gone")
    lost = asyncio.create_task(standin.autocomplete(1, "settings", timezone="Par"))
    await eventually(lambda: standin.exchanges)
    standin.tamper = without(["channel"])
    assert "Paris" in str(await standin.autocomplete(1, "settings", timezone="Paris"))
    lost.cancel()


async def test_a_silent_gateway_replays_what_it_withheld(stage, standin):
    standin.gateway.silence()
    command = await stage.command(1, "help", wait=False)
    assert standin.gateway.sessions[0].missed
    await standin.gateway.drop()
    await stage.idle()
    assert command.buttons
