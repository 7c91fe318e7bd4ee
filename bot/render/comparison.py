"""Two finished boards in one picture, with what each hand scored."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import SolitaireView
from bot.engine.board import LAYOUT
from bot.render import badges, sprites
from bot.render.canvas import CHALK, GOLD, Pixels, felt, paste, width_of
from bot.render.labels import name_label
from bot.render.png import png

_WIDTH, _MARGIN = 620, 18
_SMALL, _LARGE = (48, 62), (66, 78)  # A card, in boards side by side and one above the other.
SIDE_BY_SIDE_HEIGHT = 336
_SMALLEST_NAME = 24  # A long name shrinks to this before it is cut.


NAME = (_SMALLEST_NAME, 176)  # The least size of a name's letters, and its least room.


class Entry(NamedTuple):
    name: str | None
    role: str  # Shown if the name cannot be.
    view: SolitaireView


def stacked(entries: Sequence[Entry]) -> bytes:
    """Large enough to study. Each name and score is beside its board."""
    height = _badge_size(_LARGE)[1] + 4 * _LARGE[1] + 14
    image = felt(_WIDTH, len(entries) * height + 2 * _MARGIN - 14).copy()
    for number, entry in enumerate(entries):
        top = _MARGIN + number * height
        name = name_label(entry.name, entry.role, _SMALLEST_NAME, 176)
        paste(image, sprites.lettering(name, (176, 42), 32), (_MARGIN + 4, top + 90))
        score = sprites.lettering(str(entry.view.score), (176, 84), 80, GOLD)
        paste(image, score, (_MARGIN + 4, top + 136))
        paste_board(image, entry.view, _LARGE, (208, top))
    return png(image)


def side_by_side(entries: Sequence[Entry]) -> bytes:
    image = felt(_WIDTH, SIDE_BY_SIDE_HEIGHT + 2 * _MARGIN).copy()
    paste_pair(image, entries, _MARGIN)
    return png(image)


def paste_pair(image: Pixels, entries: Sequence[Entry], top: int) -> None:
    """Up to two small boards under their names, in `SIDE_BY_SIDE_HEIGHT`."""
    first = (_WIDTH - 292 * len(entries)) // 2 + 4
    for number, entry in enumerate(entries):
        left = first + number * 292
        name = name_label(entry.name, entry.role, _SMALLEST_NAME, 206)
        paste(image, sprites.lettering(name, (206, 42), 30, CHALK, "l"), (left + 4, top))
        score = sprites.lettering(str(entry.view.score), (56, 42), 36, GOLD, "l")
        paste(image, score, (left + 16 + min(round(width_of(name, 30)), 206), top))
        paste_board(image, entry.view, _SMALL, (left, top + 46))


def paste_board(
    image: Pixels,
    view: SolitaireView,
    cell: sprites.Size,
    at: tuple[int, int],
    *,
    face_down: bool = False,
) -> None:
    """The grid, with each column's points above it and each row's to its right."""
    badge = _badge_size(cell)
    left, top = at[0], at[1] + badge[1]
    for row, slots in enumerate(LAYOUT):
        y = top + row * cell[1]
        for column, slot in enumerate(slots):
            if slot and (card := view.at(slot)):
                sprite = sprites.back(cell) if face_down else sprites.face(card, cell)
                paste(image, sprite, (left + column * cell[0], y))
        points = badges.points(view.hands[row].points, badge)
        paste(image, points, (left + 5 * cell[0], y + (cell[1] - badge[1]) // 2))
    for column, hand in enumerate(view.hands[len(LAYOUT) :]):
        x = left + column * cell[0] + (cell[0] - badge[0]) // 2
        paste(image, badges.points(hand.points, badge), (x, at[1]))


def _badge_size(cell: sprites.Size) -> sprites.Size:
    return cell[0] * 7 // 8, cell[0] * 3 // 4
