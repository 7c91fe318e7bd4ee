"""The board's picture and its grid of buttons, which games, reviews, lessons and puzzles share."""

from collections.abc import Callable
from functools import partial

from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, GRID, LAYOUT
from bot.engine.cards import ALL_CARDS
from bot.language import Language
from bot.render import board, text
from bot.render.grid import grid
from bot.render.names import card_name
from bot.screens.markup import code, lines, small
from bot.transport.press import Press
from bot.transport.screen import Button, Part, Picture, Style

_SPACER = Button("––")  # As wide as two digits, so the short rows stay under their columns.
_TENS = sum(card.value == 10 for card in ALL_CARDS)
_ACES = sum(card.value == 1 for card in ALL_CARDS)


def board_picture(
    lang: Language,
    view: SolitaireView,
    caption: str = "",
    starred: int | None = None,
    crossed: int | None = None,
) -> Picture:
    """As text the caption comes first, since it is what a screen reader's user needs first."""

    def as_text() -> str:
        table = grid(view, discards=lang.say("Discards"))
        return lines(caption, text.hands(lang, view), code(table))

    draw = partial(board.picture, lang, view, starred, crossed)
    return Picture(draw, text.description(lang, view), as_text, caption)


def prompt(lang: Language, view: SolitaireView) -> str:
    """The card to place, and how many of the cards that matter most could still come."""
    assert view.card
    seen = [card.value for card in (*view.board, view.card) if card]
    tens, aces = _TENS - seen.count(10), _ACES - seen.count(1)
    return lines(
        # Translators: {card} is like "Queen of Clubs", and {code} is like "QC".
        lang.say("**Place the {card}** ({code})", card=card_name(lang, view.card), code=view.card),
        small(
            lang.say(
                "Still unseen: {tens}, {aces}",
                # Translators: cards that count ten, so jacks, queens and kings too.
                tens=lang.plural("{count} ten", "{count} tens", tens),
                aces=lang.plural("{count} ace", "{count} aces", aces),
            )
        ),
    )


def slot_buttons(
    lang: Language, view: SolitaireView, press: Callable[[int], Press], best: int | None = None
) -> list[Part]:
    """Buttons in the shape of the board. They use 30 of a message's 40 components."""

    def button(slot: int | None) -> Button:
        if slot is None:
            return _SPACER
        label = f"{slot:02}"
        if view.at(slot):
            return Button(label)
        if slot == best:
            return Button(label, press(slot), Style.GREEN)
        return Button(label, press(slot), Style.BLUE if slot in GRID else Style.GREY)

    rows: list[Part] = [[button(slot) for slot in row] for row in LAYOUT]
    return [*rows, small(lang.say("Discards")), [button(slot) for slot in DISCARDS]]
