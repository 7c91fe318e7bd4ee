"""Two or three finished boards side by side, with what each hand scored."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import SolitaireView
from bot.engine.board import LAYOUT
from bot.render import badges, sprites
from bot.render.canvas import CHALK, GOLD, Pixels, felt, paste, width_of
from bot.render.labels import name_label
from bot.render.png import png

_WIDTH, _MARGIN = 620, 18
_CELL, _BADGE = (48, 62), (42, 36)
_BOARD = (292, 48 + _BADGE[1] + 4 * _CELL[1] + 12)
_NAME, _SCORE = (206, 42), (56, 42)
_SMALLEST_NAME = 24  # A long name shrinks to this before it is cut.


class Entry(NamedTuple):
    name: str | None
    role: str  # Shown if the name cannot be.
    view: SolitaireView


def picture(entries: Sequence[Entry]) -> bytes:
    rows = (len(entries) + 1) // 2
    image = felt(_WIDTH, rows * _BOARD[1] + 2 * _MARGIN).copy()
    for number, entry in enumerate(entries):
        row, column = divmod(number, 2)
        is_alone = column == 0 and number == len(entries) - 1
        left = (_WIDTH - _BOARD[0]) // 2 if is_alone else _MARGIN + column * _BOARD[0]
        _paste_board(image, entry, left + 4, _MARGIN + row * _BOARD[1])
    return png(image)


def _paste_board(image: Pixels, entry: Entry, left: int, top: int) -> None:
    view = entry.view
    name = name_label(entry.name, entry.role, _SMALLEST_NAME, _NAME[0])
    paste(image, sprites.lettering(name, _NAME, 30, CHALK, "l"), (left + 4, top))
    score = sprites.lettering(str(view.score), _SCORE, 36, GOLD, "l")
    paste(image, score, (left + 16 + min(round(width_of(name, 30)), _NAME[0]), top))
    cards_top = top + 46 + _BADGE[1]
    for row, slots in enumerate(LAYOUT):
        y = cards_top + row * _CELL[1]
        for column, slot in enumerate(slots):
            if slot and (card := view.at(slot)):
                paste(image, sprites.face(card, _CELL), (left + column * _CELL[0], y))
        badge = badges.points(view.hands[row].points, _BADGE)
        paste(image, badge, (left + 5 * _CELL[0], y + (_CELL[1] - _BADGE[1]) // 2))
    for column, hand in enumerate(view.hands[len(LAYOUT) :]):
        x = left + column * _CELL[0] + (_CELL[0] - _BADGE[0]) // 2
        paste(image, badges.points(hand.points, _BADGE), (x, cards_top - _BADGE[1]))
