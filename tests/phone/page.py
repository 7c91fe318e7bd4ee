"""Draws screens in Chromium with the renderer of simcord's preview page, and measures them.

Nothing is sent through a simulated server, which would take a hundred times as long.
"""

import base64
import io
import json
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import simcord.preview
from aiohttp import web
from aiohttp.test_utils import TestServer
from PIL import Image
from simcord.preview._markdown import markdown_tokens

from bot.chat import components
from bot.core.members import Member
from bot.core.screen import Button
from tests.support.browser import page_at
from tests.support.messages import body_of, walk

PHONE, DESKTOP = 390, 900
_STATIC = Path(simcord.preview.__file__).with_name("static")
NAMES = ("Christopher", "alexandra_92", "Mohammed Ali", "CardShark77")
MEMBERS = [Member((1 << 60) + number, name) for number, name in enumerate(NAMES)]


class Box(NamedTuple):
    """Pixels from the message's top left corner."""

    left: float
    top: float
    right: float
    bottom: float


class Line(NamedTuple):
    text: str
    is_item: bool  # It starts with a bullet or a code span.
    wraps: bool


@dataclass(frozen=True)
class Drawn:
    """Where a screen's parts fell."""

    height: float
    rows: list[list[tuple[Button, Box]]]
    pictures: list[Box]
    lines: list[Line]
    scrolls_sideways: bool

    @property
    def buttons(self):
        """Those that can be pressed."""
        return [(button, box) for row in self.rows for button, box in row if button.press]


def _blank(png):
    """Only a picture's size matters to the layout, and the browser decodes each blank once."""
    return _blank_of_size(Image.open(io.BytesIO(png)).size)


@cache
def _blank_of_size(size):
    Image.new("1", size).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


class Page:
    def __init__(self, tab):
        self._tab = tab

    async def measure(self, wanted, lang, width=PHONE, paint=_blank):
        """A drawing for each pair of a screen and whether it is in text mode."""
        given = json.dumps([_to_draw(screen, lang, as_text, paint) for screen, as_text in wanted])
        # As one string each way, because Playwright is slow to pass nested values.
        found = await self._tab.evaluate("(given) => drawAll(...given)", [given, width])
        pairs = zip(wanted, json.loads(found), strict=True)
        return [_drawn(screen, figures) for (screen, _), figures in pairs]

    async def photograph(self, screen, lang, as_text=False, width=PHONE):
        await self.measure([(screen, as_text)], lang, width, paint=bytes)
        # No sample answers the made-up command that the header names.
        await self._tab.locator(".message-interaction-header").evaluate("(line) => line.remove()")
        return Image.open(io.BytesIO(await self._tab.locator(".channel-message").screenshot()))


@asynccontextmanager
async def open_page():
    app = web.Application()
    app.router.add_get("/app.js", _script)
    app.router.add_static("/", _STATIC)
    async with (
        TestServer(app) as server,
        page_at(str(server.make_url("/index.html")), height=2400) as tab,
    ):
        yield Page(tab)


async def _script(_):
    return web.FileResponse(Path(__file__).with_name("measure.js"))


def _to_draw(screen, lang, as_text, paint):
    body = body_of(screen, with_pictures=not as_text)
    pictures = [] if as_text else components.pictures_of(screen)
    moments = [int(found) for found in re.findall(r"<t:(\d+):R>", str(body))]
    # "In 48 minutes" is as long as a countdown gets.
    now = datetime.fromtimestamp(min(moments, default=0) - 48 * 60, UTC).isoformat()
    return {
        "message": _message(body["components"]),
        "pictures": [base64.b64encode(paint(picture.draw())).decode() for picture in pictures],
        "options": {"locale": lang.code.replace("_", "-"), "presentationTime": now},
    }


def _drawn(screen, figures):
    rows = [part for part in screen.parts if isinstance(part, list) and part]
    boxes = [[Box(*box) for box in row] for row in figures["rows"] if row]  # A menu has none.
    return Drawn(
        figures["height"],
        [list(zip(*pair, strict=True)) for pair in zip(rows, boxes, strict=True)],
        [Box(*box) for box in figures["pictures"]],
        [Line(**line) for line in figures["lines"]],
        figures["scrolls_sideways"],
    )


def _message(parts):
    """What simcord's server would give its page for the answer to a command."""
    pictures = 0
    for part in walk(parts):
        if "content" in part:
            part["markdown_tokens"] = _tokens(part["content"])
        for option in part.get("options", []):
            if option.get("default"):  # The page's own script would have selected it.
                part["placeholder"] = option["label"]
        for item in part.get("items", []):
            item["media"] = {"asset_id": str(pictures)}
            pictures += 1
    command = {"kind": "application_command", "command_type": "chat_input", "name": "blackjack"}
    return {
        "id": "1",
        "author": {"name": "Blackjack", "bot": True, "kind": "application"},
        "interaction_header": {**command, "user": {"name": "Hearts"}},
        "components_v2": True,
        "components": parts,
    }


@cache
def _tokens(text):
    names = dict.fromkeys(re.findall(r"<[@#]&?(\d+)>", text), NAMES[0])
    names |= {str(member.id): member.name for member in MEMBERS}
    commands = {id_: name for name, id_ in re.findall(r"</([\w-]+)[\w -]*:(\d+)>", text)}
    context = {"users": names, "roles": names, "channels": names, "commands": commands}
    return markdown_tokens(text, "text_display", context=context)
