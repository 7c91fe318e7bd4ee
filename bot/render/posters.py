"""Pictures for the channel. None of them shows a card that anyone can still be dealt."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.engine import Card, SolitaireView
from bot.language import Language
from bot.render import badges, comparison, sprites
from bot.render.canvas import CHALK, GOLD, INK, PAPER, SHADE, Canvas, Pixels, felt, paste
from bot.render.labels import name_label
from bot.render.png import png

_WIDTH = 620
PODIUM_NAME = (24, 184)  # The least size of a name's letters, and its room.
_STEP_HEIGHTS = {1: 230, 2: 176, 3: 134}


def welcome() -> bytes:
    image = felt(_WIDTH, 300).copy()
    for left, card in (34, "AS"), (150, "KH"):
        paste(image, sprites.face(Card.parse(card), (116, 160)), (left, 70))
    paste(image, sprites.lettering("21", (300, 130), 130, GOLD), (290, 44))
    paste(image, sprites.lettering("BLACKJACK", (300, 50), 46, PAPER), (290, 174))
    paste(image, sprites.lettering("SOLITAIRE", (300, 36), 28, CHALK), (290, 224))
    return png(image)


def face_down(lang: Language, view: SolitaireView, streak: int = 0) -> bytes:
    """A finished board that gives away only what each hand scored."""
    image = felt(_WIDTH, 450).copy()
    paste(image, badges.final_score(lang, view.score, (150, 180)), (30, 90 if streak > 1 else 135))
    if streak > 1:
        paste(image, sprites.lettering(str(streak), (160, 56), 52, GOLD), (25, 286))
        # Translators: in a picture, under the length of a streak. About twelve letters.
        days = lang.say_as("picture", "DAYS IN A ROW")
        paste(image, sprites.lettering(days, (170, 30), 22), (20, 342))
    comparison.paste_board(image, view, (66, 90), (204, 20), face_down=True)
    return png(image)


class Step(NamedTuple):
    """One of a podium's three."""

    rank: int
    name: str | None
    points: int


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """The first in the middle."""
    image = felt(_WIDTH, 400).copy()
    for left, step in zip((216, 24, 408), steps, strict=False):
        height = _STEP_HEIGHTS.get(step.rank, _STEP_HEIGHTS[3])
        top, colour = 382 - height, GOLD if step.rank == 1 else PAPER
        paste(image, _step(step.rank, step.points, height), (left, top))
        name = name_label(step.name, "", *PODIUM_NAME)
        paste(image, sprites.lettering(name, (184, 44), 32, colour), (left + 2, top - 48))
        if step.rank == 1:
            paste(image, _crown(), (left + 46, top - (126 if name else 84)))
    return png(sprites.with_ribbon(image, title))


def champion(title: str, name: str | None, boards: Sequence[comparison.Entry]) -> bytes:
    """A cup's winner, over the final's boards if it was played. Nobody can play that deal now."""
    image = felt(_WIDTH, 200 + (comparison.SIDE_BY_SIDE_HEIGHT if boards else 0)).copy()
    label = name_label(name, "", 40, 560)
    paste(image, _crown(), (262, 22 if label else 60))
    if label:
        paste(image, sprites.lettering(label, (560, 70), 56, GOLD), (30, 100))
    comparison.paste_pair(image, boards, 182)
    return png(sprites.with_ribbon(image, title))


def _step(rank: int, points: int, height: int) -> Pixels:
    canvas = Canvas(188, height)
    fill, ink = (GOLD, INK) if rank == 1 else (SHADE, PAPER)
    canvas.box((0, 0, 188, height), 12, fill)
    canvas.text((94, 44), str(rank), 64, ink)
    canvas.text((94, 102), str(points), 32, ink)
    return canvas.finish()


@cache
def _crown() -> Pixels:
    canvas, tips = Canvas(96, 76), [(10, 22), (48, 10), (86, 22)]
    canvas.shape([(16, 60), tips[0], (32, 40), tips[1], (64, 40), tips[2], (80, 60)], GOLD)
    canvas.box((16, 64, 80, 74), 3, GOLD)
    for tip in tips:
        canvas.disc(tip, 7, GOLD)
    return canvas.finish()


def avatar() -> bytes:
    """Discord cuts it to a circle."""
    image = Canvas(512, 512).finish().copy()
    for left, card in (72, "AS"), (256, "KH"):
        paste(image, sprites.face(Card.parse(card), (184, 252)), (left, 130))
    return png(image)
