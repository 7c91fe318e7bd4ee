"""Cogs written from discord.py's own docs, dropped into cogs/ beside ours."""

from dataclasses import dataclass
from pathlib import Path

import discord
import pytest

from bot.chat.cog import Feature, on
from bot.core.press import Press
from bot.core.screen import Button, Field, Form, Pick, Picker, Screen, note
from tests.support import messages
from tests.support.payloads import BOT_ID, CHANNEL_ID, Channel, User
from tests.support.process import eventually

ORDINARY = Path(__file__).with_name("ordinary")


@pytest.fixture
async def bot(stage, monkeypatch, complaints):
    stage.extensions = [f"tests.chat.ordinary.{name}" for name in ("broken", "curious", "greeter")]
    await stage.restart()
    (complaint,) = complaints.take()
    assert "tests.chat.ordinary.broken is left out" in complaint
    return stage.bot


async def test_their_commands_are_registered_beside_ours(bot, standin):
    await eventually(lambda: {"hello", "where", "duel"} <= {c["name"] for c in standin.synced})


async def test_a_command_and_a_view_work_and_our_router_stays_out(bot, standin, monkeypatch):
    monkeypatch.setattr("bot.chat.reply.DEFER_AFTER", 0)
    hello = await standin.command(1, "hello")
    assert hello.message["content"] == "Hello, Server!"
    await eventually(lambda: bot._connection._view_store._synced_message_views)
    waved = await standin.press(2, hello.message, hello.buttons["Wave"])
    assert waved.message["content"] == "user2 waved!" and not bot.metrics.answers


async def test_the_interaction_the_cache_listeners_and_loops_are_real(bot, standin):
    standin.locales[1] = "de"
    assert (await standin.command(1, "where")).message["content"] == f"{CHANNEL_ID} de ['cards']"
    assert bot.get_cog("Curious").heard == ["loop", discord.InteractionType.application_command]


async def test_a_modal_works(bot, standin):
    asked = await standin.command(1, "feedback")
    await eventually(lambda: bot._connection._view_store._modals)
    assert (await standin.submit(asked, words="More")).message["content"] == "Noted: More"


def test_the_docs_show_the_cog_that_is_tested():
    docs = (Path(__file__).parents[2] / "docs/making-it-yours.md").read_text()
    assert (ORDINARY / "greeter.py").read_text() in docs


async def test_our_own_cogs_can_be_reloaded(stage):
    before = (await stage.command(1, "help")).message.buttons
    for name in "learn", "solitaire":
        await stage.bot.reload_extension(f"cogs.{name}")
    helped = (await stage.command(1, "help")).message
    assert helped.buttons == before and "Lesson 1" in (await stage.press(1, helped, "Learn")).text
    assert "01" in (await stage.command(1, "solitaire")).message.buttons


@dataclass(frozen=True)
class Ask(Press):
    name = "try.ask"


@dataclass(frozen=True)
class Tell(Press):
    name = "try.tell"
    what: int


class Asking(Feature):
    @on(Ask)
    async def ask(self, context, _):
        fields = [Field("city", "City"), Field("day", "Day", "1", choices={"1": "Mon", "2": "Tue"})]
        await self.show.ask(context, Form("Where?", Tell(0), fields))

    @on(Tell)
    async def tell(self, context, _):
        await self.show.redraw(context, note(f"{context.picked} {context.answers}"))


@pytest.fixture
async def panel(stage, standin):
    await stage.bot.add_cog(Asking(stage.bot.kit))
    pickers = [Picker(pick, Tell(pick.value), pick.name, chosen=7) for pick in Pick]
    screen = Screen([[Button("Ask", Ask())], *pickers])
    return standin.messages[str(await stage.bot.api.post_in_channel(CHANNEL_ID, screen, "1"))]


async def test_a_form_works_through_a_context(panel, stage, standin):
    await standin.submit(await stage.press(1, panel, "Ask"), city="Oslo", day="2")
    assert panel.text == "None {'city': 'Oslo', 'day': '2'}"


async def test_a_form_that_a_deferral_forfeits_is_explained(panel, stage, monkeypatch):
    monkeypatch.setattr("bot.chat.router.CROWD", -1)
    monkeypatch.setattr("bot.chat.first_answer.WINDOW", 0)
    assert "press again" in (await stage.press(1, panel, "Ask")).text


@pytest.mark.parametrize("pick", Pick)
async def test_discords_own_lists_work_through_a_context(panel, standin, pick):
    assert {5, 6, 8} <= {part["type"] for part in messages.walk(panel["components"])}
    choice = {Pick.USER: User(BOT_ID), Pick.CHANNEL: Channel(77), Pick.ROLE: standin.add_role()}[
        pick
    ]
    await standin.pick(1, panel, Tell(pick.value).id, choice)
    assert panel.text == f"Picked(id={choice.id}, is_bot={pick is Pick.USER}) {{}}"
