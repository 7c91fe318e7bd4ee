"""The bracket as a picture. A phone has room for two columns of eight pairs."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render import sprites
from bot.render.canvas import CHALK, GOLD, INK, PAPER, SHADE, Canvas, Pixels, felt, paste, width_of
from bot.render.labels import name_label
from bot.render.png import png

MOST_IN_A_COLUMN = 8
NAME = (26, 182)  # The size of a name's letters, and its room.
_WIDTH, _TOP, _PITCH = 620, 62, 90
_BOX, _LEFTS = (272, 80), (20, 328)


class Line(NamedTuple):
    """One player of a pair. The seed stands for a name that cannot be drawn."""

    seed: int | None = None
    name: str | None = None
    score: int | None = None
    has_won: bool = False
    is_struck_out: bool = False  # They never came, or they left.
    vacancy: str = ""  # What stands in place of a player.


class Column(NamedTuple):
    title: str
    pairs: Sequence[tuple[Line, Line]]


def picture(left: Column, right: Column) -> bytes:
    """A round and the next, joined by lines; or the two halves of one round."""
    height = len(left.pairs) * _PITCH
    image = felt(_WIDTH, _TOP + height + 12).copy()
    for x, column in zip(_LEFTS, (left, right), strict=True):
        paste(image, sprites.lettering(column.title, (_BOX[0], 36), 26, GOLD), (x, 18))
        pitch = height // len(column.pairs)
        for number, pair in enumerate(column.pairs):
            paste(image, _box(pair), (x, _TOP + number * pitch + (pitch - _PITCH) // 2))
    if len(right.pairs) < len(left.pairs):
        for number in range(len(right.pairs)):
            paste(image, _fork(), (_LEFTS[0] + _BOX[0], _TOP + 2 * number * _PITCH))
    return png(image)


def _box(pair: tuple[Line, Line]) -> Pixels:
    canvas = Canvas(*_BOX)
    canvas.box((0, 0, *_BOX), 10, SHADE)
    for top, line in zip((0, 40), pair, strict=True):
        ink, faint, middle = (INK, INK, top + 20) if line.has_won else (PAPER, CHALK, top + 20)
        if line.has_won:
            canvas.box((0, top, _BOX[0], top + 40), 10, GOLD)
        if line.vacancy:
            canvas.text((42, middle), line.vacancy, 22, CHALK, "l", room=222)
            continue
        canvas.text((20, middle), str(line.seed), 21, faint)
        label = name_label(line.name, "", *NAME)
        canvas.text((42, middle), label, 26, faint if line.is_struck_out else ink, "l")
        if line.is_struck_out:
            canvas.line([(8, middle + 1), (48 + width_of(label, 26), middle + 1)], CHALK, 3)
        if line.score is not None:
            canvas.text((_BOX[0] - 10, middle), str(line.score), 26, ink, "r")
    return canvas.finish()


def _fork() -> Pixels:
    width, upper = _LEFTS[1] - _LEFTS[0] - _BOX[0], _BOX[1] // 2
    canvas, lower, middle = Canvas(width, _PITCH + _BOX[1]), upper + _PITCH, upper + _PITCH // 2
    canvas.line([(0, upper), (width / 2, upper), (width / 2, lower), (0, lower)], CHALK, 3)
    canvas.line([(width / 2, middle), (width, middle)], CHALK, 3)
    return canvas.finish()
