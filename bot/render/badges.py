"""The plaques beside the solitaire grid. Each kind differs in words and shape, not just colour."""

from functools import cache, lru_cache

from bot.engine.board import MARK, Hand
from bot.engine.totals import LIMIT
from bot.language import Language
from bot.render import suits
from bot.render.canvas import GOLD, INK, PAPER, RED, SHADE, Canvas, Colour, Pixels
from bot.render.sprites import Size

WIDTH, HEIGHT = 68, 58
_STAR = "*"


def for_hand(lang: Language, hand: Hand, *, final: bool) -> Pixels:
    """A hand's running total, or at the end its points over its total."""
    total = hand.total
    if total.bust:
        # Translators: on a plaque with room for about five letters.
        return _badge("0" if final else str(total.value), lang.say_as("picture", "BUST"), RED, 3)
    if hand.is_blackjack:
        return _blackjack(f"+{hand.points}" if final else str(LIMIT))
    fill = GOLD if total.value == LIMIT else SHADE
    if final:
        return _badge(f"+{hand.points}", f"({total.value})", fill)
    if total.soft and not hand.is_full:
        edge = None if fill == GOLD else PAPER
        # Translators: on a plaque with room for about six letters. An ace counts 11 in the total.
        return _badge(str(total.value), lang.say_as("picture", "soft"), fill, edge=edge)
    if total.value == LIMIT:
        return _badge(str(LIMIT), _STAR, fill)
    return _badge(str(total.value) if hand.filled else "–", "", fill)


@cache
def _badge(
    figure: str, caption: str, fill: Colour, radius: int = 14, edge: Colour | None = None
) -> Pixels:
    canvas, ink = Canvas(WIDTH, HEIGHT), INK if fill == GOLD else PAPER
    canvas.box((0, 0, WIDTH, HEIGHT), radius, fill, edge)
    if not caption:
        canvas.text((WIDTH / 2, HEIGHT / 2), figure, 34, ink)
        return canvas.finish()
    canvas.text((WIDTH / 2, 19), figure, 31, ink)
    if caption == _STAR:
        suits.draw(canvas, _STAR, (WIDTH / 2, 45), 19, ink)
    else:
        canvas.text((WIDTH / 2, 44), caption, 20, ink, room=WIDTH - 4)
    return canvas.finish()


@cache
def _blackjack(figure: str) -> Pixels:
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.box((0, 0, WIDTH, HEIGHT), 14, INK, GOLD, 4)
    canvas.text((WIDTH / 2, 21), figure, 29, GOLD)
    for across in -16, 0, 16:
        suits.draw(canvas, _STAR, (WIDTH / 2 + across, 44), 15, GOLD)
    return canvas.finish()


@cache
def points(hand_points: int, size: Size) -> Pixels:
    """Only what a hand scored, for small boards."""
    width, height = size
    fill = {0: RED, 7: GOLD, 10: GOLD}.get(hand_points, SHADE)
    canvas = Canvas(width, height)
    canvas.box((2, 2, width - 2, height - 2), 9, fill)
    canvas.text(
        (width / 2, height / 2),
        str(hand_points),
        round(height * 0.72),
        INK if fill == GOLD else PAPER,
    )
    return canvas.finish()


@lru_cache(64)
def final_score(lang: Language, score: int, size: Size) -> Pixels:
    width, height = size
    canvas, colour = Canvas(width, height), GOLD if score > MARK else PAPER
    canvas.box((4, 4, width - 4, height - 4), 16, SHADE, colour, 3)
    canvas.text((width / 2, height * 0.4), str(score), round(width * 0.58), colour)
    # Translators: in a picture, under the number.
    unit = lang.plural("POINT", "POINTS", score)
    canvas.text((width / 2, height * 0.75), unit, round(width * 0.19), colour, room=width - 20)
    return canvas.finish()
