"""The pieces that lie on the felt. Each is drawn once and kept."""

from functools import cache, lru_cache

import numpy as np

from bot.engine import Card
from bot.render import suits
from bot.render.canvas import (
    BLUE,
    CHALK,
    FELT,
    GOLD,
    INK,
    PAPER,
    RED,
    SHADE,
    Canvas,
    Colour,
    Pixels,
    between,
)

Size = tuple[int, int]
_RIM = 4  # Room round a card for its shadow or its gold mark.
_FADED = between(SHADE, CHALK, 8)


def _blank(size: Size, marked: bool = False) -> Canvas:
    width, height = size
    canvas, radius = Canvas(width, height), width / 10
    if marked:
        canvas.box((0, 0, width, height), radius + _RIM, GOLD)
        canvas.box((_RIM, _RIM, width - _RIM, height - _RIM), radius, PAPER, INK, 1)
    else:
        canvas.box((_RIM, _RIM + 3, width - _RIM + 1, height - _RIM + 3), radius, SHADE)
        canvas.box((_RIM, _RIM, width - _RIM, height - _RIM), radius, PAPER)
    return canvas


@cache
def face(card: Card, size: Size, marked: bool = False, worth: str = "") -> Pixels:
    """A card face up, with any `worth` beside its rank. A marked one has a gold frame and fold."""
    width, height = size
    canvas, colour = _blank(size, marked), RED if card.suit in "HD" else INK
    canvas.text((width * 0.14, height * 0.28), card.rank, round(width * 0.5), colour, "l")
    suits.draw(canvas, card.suit, (width * 0.63, height * 0.7), width * 0.44, colour)
    if worth:
        canvas.text((width * 0.5, height * 0.3), f"={worth}", round(width * 0.32), colour, "l")
    if marked:
        fold = width * 0.32
        canvas.shape(
            [(2, height - fold), (fold, height - 2), (7, height - 2), (2, height - 7)], GOLD
        )
    return canvas.finish()


@cache
def back(size: Size) -> Pixels:
    """A card face down."""
    width, height = size
    canvas, inset = _blank(size), _RIM + 5
    canvas.box((inset, inset, width - inset, height - inset), width / 16, BLUE)
    canvas.box((inset + 5, inset + 5, width - inset - 5, height - inset - 5), 4, None, PAPER, 1)
    for across, down in (0, -1), (-1, 0), (1, 0), (0, 1):
        centre = (width * (0.5 + across * 0.12), height / 2 + down * width * 0.15)
        suits.draw(canvas, "D", centre, width * 0.24, PAPER)
    return canvas.finish()


@cache
def space(label: str, size: Size) -> Pixels:
    """An empty place, printed on the felt."""
    width, height = size
    canvas = Canvas(width, height)
    canvas.box((_RIM, _RIM, width - _RIM, height - _RIM), width / 10, FELT, CHALK)
    canvas.text((width / 2, height / 2), label, round(width * 0.38), CHALK)
    return canvas.finish()


@cache
def tray(label: str, size: Size) -> Pixels:
    """An empty discard, sunk into the felt so that it looks like no part of a hand."""
    width, height = size
    canvas = Canvas(width, height)
    canvas.box((_RIM, _RIM, width - _RIM, height - _RIM), width / 10, SHADE)
    canvas.text((width / 2, height / 2), label, round(width * 0.34), CHALK)
    return canvas.finish()


@cache
def discarded(card: Card, size: Size, marked: bool = False) -> Pixels:
    """A card that is out of play: dark and flat, but with a rank that can still be counted."""
    width, height = size
    canvas = Canvas(width, height)
    canvas.box((_RIM, _RIM, width - _RIM, height - _RIM), width / 10, SHADE)
    ink = CHALK if marked else _FADED
    canvas.text((width / 2, height * 0.36), card.rank, round(width * 0.36), ink)
    suits.draw(canvas, card.suit, (width / 2, height * 0.68), width * 0.28, ink)
    return canvas.finish()


@cache
def starred_space(label: str, size: Size) -> Pixels:
    """The best place for the card."""
    width, height = size
    canvas = _marked_space(label, size, SHADE, GOLD)
    suits.draw(canvas, "*", (width / 2, height * 0.3), width * 0.32, GOLD)
    return canvas.finish()


@cache
def crossed_space(label: str, size: Size) -> Pixels:
    """A worse place that the player chose."""
    width, height = size
    canvas, x, y, arm = _marked_space(label, size, RED, PAPER), width / 2, height * 0.3, width / 8
    canvas.line([(x - arm, y - arm), (x + arm, y + arm)], PAPER, 6)
    canvas.line([(x - arm, y + arm), (x + arm, y - arm)], PAPER, 6)
    return canvas.finish()


def _marked_space(label: str, size: Size, fill: Colour, ink: Colour) -> Canvas:
    width, height = size
    canvas = Canvas(width, height)
    canvas.box((_RIM, _RIM, width - _RIM, height - _RIM), width / 10, fill, ink, 4)
    canvas.text((width / 2, height * 0.64), label, round(width * 0.38), ink)
    return canvas


@lru_cache(256)  # Members' names pass through here.
def lettering(
    text: str, size: Size, points: int, colour: Colour = CHALK, align: str = "m"
) -> Pixels:
    """Words printed on the felt."""
    canvas = Canvas(*size)
    x = {"l": 0, "m": size[0] / 2, "r": size[0]}[align]
    canvas.text((x, size[1] / 2), text, points, colour, align, room=size[0])
    return canvas.finish()


def with_ribbon(image: Pixels, text: str) -> Pixels:
    """The picture under a gold band with these words, if there are any."""
    return np.concatenate([_ribbon(text, image.shape[1]), image]) if text else image


@lru_cache(64)
def _ribbon(text: str, width: int) -> Pixels:
    canvas = Canvas(width, 64, GOLD)
    canvas.text((width / 2, 32), text, 34, INK, room=width - 130)
    for x in 36, width - 36:
        suits.draw(canvas, "*", (x, 32), 34, INK)
    return canvas.finish()
