"""Pictures for the channel. None of them shows a card of any deal."""

from bot.engine import Card, SolitaireView
from bot.language import Language
from bot.render import badges, comparison, sprites
from bot.render.canvas import CHALK, GOLD, PAPER, felt, paste
from bot.render.png import png

_WIDTH = 620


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
    image = felt(_WIDTH, 400).copy()
    paste(image, badges.final_score(lang, view.score, (150, 180)), (30, 70 if streak > 1 else 110))
    if streak > 1:
        paste(image, sprites.lettering(str(streak), (160, 56), 52, GOLD), (25, 262))
        # Translators: in a picture, under the length of a streak. About twelve letters.
        days = lang.say_as("picture", "DAYS IN A ROW")
        paste(image, sprites.lettering(days, (170, 30), 22), (20, 318))
    comparison.paste_board(image, view, (66, 78), (204, 18), face_down=True)
    return png(image)
