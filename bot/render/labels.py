"""Members' names in pictures, where the font can draw them."""

import re

from bot.render.canvas import width_of

_IN_THE_FONT = re.compile(r"[ -~¡-¬®-ĭĮ-ıĴ-ķĹ-ľŁ-ňŊ-ōŐ-žЁ-ЌЎ-яё-ќўџ]+")


def name_label(name: str | None, fallback: str, size: int, room: float) -> str:
    """The name, cut to fit; or `fallback` if it is unknown or in another script."""
    if not name or not _IN_THE_FONT.fullmatch(name):
        return fallback
    label = name
    while width_of(label, size) > room:
        name = name[:-1]
        label = f"{name}…"
    return label
