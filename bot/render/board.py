"""The solitaire board as a picture, laid out to read well at 265 pixels wide."""

from functools import cache, lru_cache

import numpy as np

from bot.engine import SolitaireView
from bot.engine.board import GRID, SLOTS
from bot.language import Language
from bot.render import badges, sprites
from bot.render.canvas import CHALK, GOLD, PAPER, Canvas, Pixels, felt, paste
from bot.render.grid import KEYPAD
from bot.render.png import png
from bot.render.progress import is_complete, unseen

_SIZE = (620, 516)
_CELL, _LARGE = (80, 104), (114, 152)
_LEFT, _TOP = 132, 82
_LARGE_AT = (15, _TOP)
_MARGIN, _MARGIN_AT = (114, 2 * _CELL[1]), (15, _TOP + 2 * _CELL[1])
_PLACES = {
    slot: (_LEFT + column * _CELL[0], _TOP + row * _CELL[1])
    for row, slots in enumerate(KEYPAD)
    for column, slot in enumerate(slots)
}


def picture(
    lang: Language,
    view: SolitaireView,
    starred: int | None = None,
    crossed: int | None = None,
    ribbon: str = "",
) -> bytes:
    """The board as a PNG, with a star on the best free slot and a cross on a worse, if asked."""
    image, is_final = _empty_board().copy(), is_complete(view)
    for slot, card in zip(SLOTS, view.board, strict=True):
        is_last, (x, y) = slot == view.last_slot, _PLACES[slot]
        if card and slot in GRID:
            paste(image, sprites.face(card, _CELL, is_last), (x, y))
        elif card:
            paste(image, sprites.discarded(card, _CELL, is_last), (x, y))
    if starred:
        paste(image, sprites.starred_space(f"{starred:02}", _CELL), _PLACES[starred])
    if crossed:
        paste(image, sprites.crossed_space(f"{crossed:02}", _CELL), _PLACES[crossed])
    for number, hand in enumerate(view.hands):
        x, y = _PLACES[hand.slots[0]]
        if number < len(KEYPAD):
            at = (_LEFT + 5 * _CELL[0] + 4, y + (_CELL[1] - badges.HEIGHT) // 2)
        else:
            at = (x + (_CELL[0] - badges.WIDTH) // 2, y - badges.HEIGHT - 4)
        paste(image, badges.for_hand(lang, hand, final=is_final), at)
    if view.card:
        paste(image, _unseen(lang, *unseen(view)), _MARGIN_AT)
        _paste_large(image, lang.say_as("picture", "TO PLACE"), sprites.face(view.card, _LARGE))
    elif is_final:
        total = badges.final_score(lang, view.score, _LARGE)
        _paste_large(image, lang.say_as("picture", "TOTAL"), total)
    return png(sprites.with_ribbon(image, ribbon))


def _paste_large(image: Pixels, caption: str, large: Pixels) -> None:
    lettering = sprites.lettering(caption, (_LARGE[0], 30), 22, GOLD)
    paste(image, lettering, (_LARGE_AT[0], _LARGE_AT[1] - 30))
    paste(image, large, _LARGE_AT)


@lru_cache(256)
def _unseen(lang: Language, tens: int, aces: int) -> Pixels:
    """How many tens and aces could still come. It covers the game's name."""
    canvas, middle = Canvas(*_MARGIN), _MARGIN[0] / 2
    # Translators: in a picture, over the numbers of tens and aces to come. About five letters.
    canvas.text((middle, 18), lang.say_as("picture", "LEFT"), 23, CHALK, room=_MARGIN[0] - 4)
    for top, ranks, count in (58, "10–K", tens), (138, "A", aces):
        canvas.line([(12, top - 20), (_MARGIN[0] - 12, top - 20)], CHALK, 1)
        canvas.text((middle, top), ranks, 25, CHALK)
        canvas.text((middle, top + 33), f"×{count}", 32, PAPER)
    return canvas.finish()


@cache
def _empty_board() -> Pixels:
    image = felt(*_SIZE).copy()
    for slot, at in _PLACES.items():
        blank = sprites.space if slot in GRID else sprites.tray
        paste(image, blank(f"{slot:02}", _CELL), at)
    for line, word in enumerate(("BLACKJACK", "SOLITAIRE")):  # The game's name, in every language.
        upright = np.rot90(sprites.lettering(word, (_MARGIN[1], 30), 27))
        paste(image, upright, (_MARGIN_AT[0] + 26 + 32 * line, _MARGIN_AT[1]))
    return image
