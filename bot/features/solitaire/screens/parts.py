"""What solitaire's screens share: the board's picture, its grid of buttons, and Rules.

The picture and the grid leave a phone four lines of text, or two and a row of buttons. A screen
that has the picture but no grid puts its buttons above the picture, where no slot's button has been
or will be.
"""

from collections.abc import Callable
from functools import partial

from bot.core.markup import code, lines, small
from bot.core.press import Press
from bot.core.screen import Button, Part, Picture, Style
from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, GRID, LAYOUT
from bot.features.learn import presses
from bot.language import Language
from bot.render import board, text
from bot.render.names import card_name


def board_picture(
    lang: Language,
    view: SolitaireView,
    caption: str = "",
    starred: int | None = None,
    crossed: int | None = None,
) -> Picture:
    """As text, a board in play is no taller than its picture, and the caption still comes last."""

    def as_text() -> str:
        notes = map(small, text.notes(lang, view))
        return lines(code(text.rows_with_totals(lang, view)), *notes, caption)

    draw = partial(board.picture, lang, view, starred, crossed)
    return Picture(draw, text.description(lang, view), as_text, caption)


def prompt(lang: Language, view: SolitaireView) -> str:
    """The card to place. In bold, the longest names would take a second line on a phone."""
    assert view.card
    # Translators: {card} is like "Queen of Clubs", and {code} is like "QC". Keep it to one line.
    return lang.say("Place the {card} ({code})", card=card_name(lang, view.card), code=view.card)


def slot_buttons(
    lang: Language, view: SolitaireView, press: Callable[[int], Press], best: int | None = None
) -> list[Part]:
    """Buttons in the shape of the board, with the discards in the corners that it leaves free."""

    def button(slot: int) -> Button:
        label = f"{slot:02}"
        if view.at(slot):
            return Button(label)
        if slot == best:
            return Button(label, press(slot), Style.GREEN)
        return Button(label, press(slot), Style.BLUE if slot in GRID else Style.GREY)

    discards = iter(DISCARDS)
    return [[button(slot or next(discards)) for slot in row] for row in LAYOUT]


def rules_button(lang: Language) -> Button:
    return Button(lang.say_as("button", "Rules"), presses.SolitaireRules())
