"""A message as plain data, and its translation into Discord's components."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ButtonStyle, ui

T = TypeVar("T")
GREEN, GOLD, GREY = 0x1F8B58, 0xFCCC40, 0x80848E
_UPLOAD_REFUSED = {40005, 400001, 50013}
_EASEL = ThreadPoolExecutor(1, "pictures")  # One thread: the fonts are not safe to share.


class Button(NamedTuple):
    label: str
    id: str | None = None  # A button with no id is disabled.
    style: ButtonStyle = ButtonStyle.secondary


@dataclass(frozen=True)
class Picture:
    """Drawn only if it can be sent; otherwise `instead` is shown, unless it is empty."""

    draw: Callable[[], bytes]
    alt: str
    instead: str = ""


class Rule:
    """A dividing line."""


Part = str | Picture | Rule | list[Button]


@dataclass(frozen=True)
class Screen:
    parts: Sequence[Part]
    accent: int = GREEN
    as_text: bool = False


def note(text: str) -> Screen:
    return Screen([text], GREY)


def mention(user_id: int) -> str:
    """Discord draws the name itself, so no name can break a layout."""
    return f"<@{user_id}>"


def code(text: str) -> str:
    return f"```\n{text}\n```"


async def deliver(
    screen: Screen,
    post: Callable[[ui.LayoutView, list[discord.File]], Awaitable[T]],
    may_attach: bool,
) -> T:
    """Pass a screen to `post`, again as text if Discord refuses its pictures."""
    pictures = [part for part in screen.parts if isinstance(part, Picture)]
    if pictures and may_attach and not screen.as_text:
        drawn = await asyncio.get_running_loop().run_in_executor(
            _EASEL, lambda: [picture.draw() for picture in pictures]
        )
        files = [
            discord.File(io.BytesIO(png), f"table{n}.png", description=picture.alt)
            for n, (png, picture) in enumerate(zip(drawn, pictures, strict=True))
        ]
        try:
            return await post(_view(screen, files), files)
        except discord.HTTPException as error:
            if error.status != 413 and error.code not in _UPLOAD_REFUSED:
                raise
    return await post(_view(screen, []), [])


def _view(screen: Screen, files: list[discord.File]) -> ui.LayoutView:
    items: list[ui.Item[Any]] = []
    uploads = iter(files)
    for row, part in enumerate(screen.parts):
        if isinstance(part, Picture) and files:
            item = discord.MediaGalleryItem(next(uploads).uri, description=part.alt)
            items.append(ui.MediaGallery(item))
        elif isinstance(part, Rule):
            items.append(ui.Separator())
        elif isinstance(part, list):
            items.append(ui.ActionRow(*(_button(b, f"off:{row}:{n}") for n, b in enumerate(part))))
        elif text := part.instead if isinstance(part, Picture) else part:
            items.append(ui.TextDisplay(text))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=screen.accent))
    view.stop()  # discord.py then keeps no copy; the router hears every press.
    return view


def _button(button: Button, spare_id: str) -> ui.Button[Any]:
    return ui.Button(
        label=button.label,
        style=button.style,
        custom_id=button.id or spare_id,
        disabled=button.id is None,
    )
