"""The plaques beside the solitaire grid. Each kind differs in words and shape, not just colour."""

from functools import cache

from PIL import Image

from bot.engine.board import MARK, Hand
from bot.engine.totals import LIMIT
from bot.render import suits
from bot.render.canvas import CHALK, GOLD, INK, PAPER, RED, SHADE, Canvas, Colour
from bot.render.sprites import Size

WIDTH, HEIGHT = 68, 58


def for_hand(hand: Hand, *, final: bool) -> Image.Image:
    """A hand's running total, or at the end its points over its total."""
    total = hand.total
    if total.bust:
        return _badge("0" if final else str(total.value), "BUST", RED, 3)
    if final:
        fill = GOLD if total.value == LIMIT else SHADE
        return _badge(f"+{hand.points}", "*" if hand.is_blackjack else f"({total.value})", fill, 14)
    soft = total.soft and not hand.is_full
    if total.value == LIMIT:
        return _badge(str(LIMIT), "soft" if soft else "*", GOLD, 14)
    if soft:
        return _badge(str(total.value), "soft", SHADE, 14, PAPER)
    return _badge(str(total.value) if hand.filled else "–", "", SHADE, 14)


@cache
def _badge(
    figure: str, caption: str, fill: Colour, radius: int, edge: Colour | None = None
) -> Image.Image:
    canvas, ink = Canvas(WIDTH, HEIGHT), INK if fill == GOLD else PAPER
    canvas.box((0, 0, WIDTH, HEIGHT), radius, fill, edge)
    canvas.text((WIDTH / 2, 19 if caption else HEIGHT / 2), figure, 31 if caption else 34, ink)
    if caption == "*":
        suits.draw(canvas, "*", (WIDTH / 2, 45), 19, ink)
    else:
        canvas.text((WIDTH / 2, 44), caption, 20, ink)
    return canvas.finish()


@cache
def final_score(score: int, size: Size) -> Image.Image:
    """The total against the mark."""
    width, height = size
    canvas, colour = Canvas(width, height), GOLD if score > MARK else PAPER
    canvas.box((4, 4, width - 4, height - 4), 16, SHADE, colour, 3)
    canvas.text((width / 2, height * 0.28), str(score), 78, colour)
    canvas.text((width / 2, height * 0.54), "POINT" if score == 1 else "POINTS", 25, colour)
    canvas.line([(26, height * 0.68), (width - 26, height * 0.68)], CHALK, 1)
    canvas.text((width / 2, height * 0.81), f"Mark {MARK}", 24, CHALK)
    return canvas.finish()
