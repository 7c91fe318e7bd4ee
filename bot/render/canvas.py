"""Smooth drawing, reduced to one shared palette.

Pieces are drawn large, shrunk and quantised once. A picture is then a few array copies and a
palette PNG, which encodes about ten times faster than an RGB one.
"""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

log = logging.getLogger(__name__)
Colour = tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
Pixels = NDArray[np.uint8]  # Rows of indexes into the palette.

FELT, SHADE, CHALK = (20, 100, 64), (8, 64, 40), (164, 212, 184)
PAPER, INK, RED = (252, 252, 244), (24, 28, 36), (200, 28, 44)
GOLD, BLUE, WOOD, GRAIN = (252, 204, 64), (36, 72, 148), (84, 48, 28), (148, 96, 52)

# The colours that meet at an edge, and so need the shades between them.
_MEETINGS = (
    *((FELT, colour) for colour in (SHADE, CHALK, PAPER, GOLD, RED, GRAIN)),
    *((SHADE, colour) for colour in (CHALK, PAPER, GOLD, RED, GRAIN)),
    *((PAPER, colour) for colour in (INK, RED, BLUE, GOLD)),
    *((GOLD, INK), (GOLD, RED), (WOOD, GRAIN)),
)
_SHADES = 14


def between(first: Colour, second: Colour, step: int) -> Colour:
    """One of the shades where two colours meet, counted from the first."""
    pairs = zip(first, second, strict=True)
    red, green, blue = (round(start + (end - start) * step / (_SHADES - 1)) for start, end in pairs)
    return red, green, blue


PALETTE = bytes(
    level for meeting in _MEETINGS for step in range(_SHADES) for level in between(*meeting, step)
)
_LEAST_SCALE = 0.7
_FONT = Path(__file__).with_name("fonts") / "Manrope-ExtraBold.ttf"


@cache
def _palette_image() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(PALETTE)
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def has_letter(letter: str) -> bool:
    """A font draws every letter that it lacks as one and the same box."""
    return _shape_of(letter) != _shape_of("\uffff")


def _shape_of(letter: str) -> tuple[float, bytes]:
    font = _font(24)
    return font.getlength(letter), bytes(font.getmask(letter))


@lru_cache(1024)  # Each move of a duel measures the same two names a dozen times.
def width_of(text: str, size: int) -> float:
    return _font(size * 2).getlength(text) / 2


def _fitted(text: str, size: int, room: float) -> int:
    width = width_of(text, size)
    if width <= room:
        return size
    if room / width < _LEAST_SCALE:
        log.warning("The label %r is too long to be read in its picture.", text)
    return max(int(size * room / width), 1)


class Canvas:
    """A patch of felt to draw on, measured in the finished picture's pixels."""

    def __init__(self, width: int, height: int, colour: Colour = FELT) -> None:
        self._zoom = 3 if width < 400 else 2  # A whole picture at 3 would take 14 MB.
        self._image = Image.new("RGB", (width * self._zoom, height * self._zoom), colour)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self,
        box: Box,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: int = 2,
    ) -> None:
        left, top, right, bottom = (side * self._zoom for side in box)
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * self._zoom, fill, edge, width * self._zoom
        )

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        self._draw.circle(self._zoomed([centre])[0], radius * self._zoom, fill)

    def shape(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon(self._zoomed(points), fill)

    def line(self, points: Sequence[Point], colour: Colour, width: int = 2) -> None:
        self._draw.line(self._zoomed(points), colour, width * self._zoom, joint="curve")

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: Colour,
        align: str = "m",
        room: float | None = None,
    ) -> None:
        """Write with the capitals' middle at `at`. `align` is l, m or r.

        Words that are translated must say how much `room` they have, and shrink to fit it.
        """
        if room is not None:
            size = _fitted(text, size, room)
        baseline = (at[0], at[1] + size * 0.36)
        self._draw.text(
            self._zoomed([baseline])[0], text, colour, _font(size * self._zoom), anchor=f"{align}s"
        )

    def _zoomed(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._zoom, y * self._zoom) for x, y in points]

    def finish(self) -> Pixels:
        """The drawing at its true size. It is read-only, so it is safe to keep and share."""
        shrunk = self._image.reduce(self._zoom)
        return np.asarray(shrunk.quantize(palette=_palette_image(), dither=Image.Dither.NONE))


def paste(image: Pixels, piece: Pixels, at: tuple[int, int]) -> None:
    """Copy a piece into an image, with its top left corner `at`. It must fit."""
    (left, top), (height, width) = at, piece.shape
    image[top : top + height, left : left + width] = piece


@cache
def felt(width: int, height: int) -> Pixels:
    """Felt inside a wooden rail. It is shared, so copy it before drawing on it."""
    canvas = Canvas(width, height, WOOD)
    canvas.box((5, 5, width - 5, height - 5), 22, SHADE, GRAIN)
    canvas.box((9, 9, width - 9, height - 9), 18, FELT)
    return canvas.finish()
