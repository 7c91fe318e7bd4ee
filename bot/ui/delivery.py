"""Turning a screen into Discord's components and files."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import discord
from discord import ComponentType as Kind

from bot.ui.screen import Button, Picture, Rule, Screen

T = TypeVar("T")
Component = dict[str, Any]
Files = list[discord.File]
_UPLOAD_REFUSED = {40005, 400001, 50013}
_EASEL = ThreadPoolExecutor(1, "pictures")  # One thread: the fonts are not safe to share.
_UPLOADS = asyncio.Semaphore(80)  # Bounds the memory that a crowd's pictures take.


class Layout(discord.ui.LayoutView):
    """Components written straight as JSON. Building them as discord.py's items, only to have
    them turned into the same JSON, took a quarter of the event loop's time in a press."""

    def __init__(self, container: Component) -> None:
        super().__init__(timeout=None)
        self._container = container
        self.stop()  # discord.py then keeps no copy; the desk hears every press.

    def to_components(self) -> list[Component]:
        return [self._container]

    def has_components_v2(self) -> bool:
        return True


async def deliver(
    screen: Screen, post: Callable[[Layout, Files], Awaitable[T]], may_attach: bool
) -> T:
    """Pass a screen to `post`, again as text if Discord refuses its pictures."""
    pictures = [part for part in screen.parts if isinstance(part, Picture)]
    if pictures and may_attach and not screen.as_text:
        try:
            async with _UPLOADS:
                files = await asyncio.get_running_loop().run_in_executor(_EASEL, _drawn, pictures)
                return await post(_layout(screen, files), files)
        except discord.HTTPException as error:
            if error.status != 413 and error.code not in _UPLOAD_REFUSED:
                raise
    return await post(_layout(screen, []), [])


def _drawn(pictures: list[Picture]) -> Files:
    return [
        discord.File(io.BytesIO(picture.draw()), f"table{n}.png", description=picture.alt)
        for n, picture in enumerate(pictures)
    ]


def _layout(screen: Screen, files: Files) -> Layout:
    items: list[Component] = []
    uploads = iter(files)
    for row, part in enumerate(screen.parts):
        if isinstance(part, Picture) and files:
            item = {"media": {"url": next(uploads).uri}, "description": part.alt}
            items.append({"type": Kind.media_gallery.value, "items": [item]})
        elif isinstance(part, Rule):
            items.append({"type": Kind.separator.value, "divider": True})
        elif isinstance(part, list):
            buttons = [_button(button, f"off:{row}:{n}") for n, button in enumerate(part)]
            items.append({"type": Kind.action_row.value, "components": buttons})
        elif text := part.instead() if isinstance(part, Picture) else part:
            items.append({"type": Kind.text_display.value, "content": text})
    return Layout(
        {"type": Kind.container.value, "accent_color": screen.accent, "components": items}
    )


def _button(button: Button, spare_id: str) -> Component:
    return {
        "type": Kind.button.value,
        "label": button.label,
        "style": button.style.value,
        "custom_id": button.id or spare_id,
        "disabled": button.id is None,
    }
