"""Text from members in pictures, reduced to what the font can draw."""

import unicodedata

from bot.render.canvas import has_letter, width_of


def drawable(text: str) -> str:
    """Without its decoration and its fancy lettering; or nothing, if too little of it is left."""
    whole = unicodedata.normalize("NFKC", text)
    kept = [_nearest(letter) for letter in whole]
    letters = [nearest for letter, nearest in zip(whole, kept, strict=True) if letter.isalnum()]
    if 2 * sum(map(bool, letters)) <= len(letters):
        return ""
    return " ".join("".join(kept).split())


def _nearest(letter: str) -> str:
    """The letter, or else the same without its accents, or else nothing."""
    if letter.isspace():
        return " "
    if unicodedata.category(letter)[0] in "CM":  # Controls, and accents that stand alone.
        return ""
    bare = unicodedata.normalize("NFD", letter)[0]
    return next(filter(has_letter, (letter, bare)), "")


def fitted(text: str, size: int, room: float, ending: str = "") -> str:
    """Cut so that it fits in the room with its ending."""
    label = text + ending
    while text and width_of(label, size) > room:
        text = text[:-1]
        label = f"{text}…{ending}"
    return label


def name_label(name: str | None, fallback: str, size: int, room: float) -> str:
    """What can be drawn of the name, cut to fit; or `fallback` if that is nothing."""
    return fitted(drawable(name or ""), size, room) or fallback
