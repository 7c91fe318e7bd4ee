"""The review's line chart, the score distribution and the trend of points given away."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.coach.reviews import Review
from bot.engine.board import MARK
from bot.language import Language
from bot.render.canvas import CHALK, FELT, GOLD, PAPER, RED, SHADE, Canvas
from bot.render.png import png

_WIDTH, _HEIGHT = 620, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 590, 76, 236
_BAND = 5


def course(lang: Language, review: Review) -> bytes:
    """The expected score after each move. Mistakes are red diamonds."""
    scores = [move.expected for move in review.moves]
    low, high = math.floor(min(scores) / 10) * 10, math.floor(max(scores) / 10 + 1) * 10

    def at(number: int, score: float) -> tuple[float, float]:
        across = (number - 1) / (len(scores) - 1)
        return (
            _LEFT + 10 + across * (_RIGHT - _LEFT - 20),
            _BOTTOM - (score - low) / (high - low) * (_BOTTOM - _TOP),
        )

    canvas = _titled(lang.say_as("picture", "Expected score by move"))
    for level in range(low, high + 1, 10):
        y = at(1, level)[1]
        canvas.line([(_LEFT, y), (_RIGHT, y)], FELT)
        canvas.text((_LEFT - 12, y), str(level), 24, CHALK, "r")
    for number in (1, *range(5, len(scores) + 1, 5)):
        canvas.text((at(number, low)[0], _BOTTOM + 30), str(number), 24, CHALK)
    points = [at(move.number, move.expected) for move in review.moves]
    canvas.line(points, GOLD, 4)
    for point in points:
        canvas.disc(point, 5, GOLD)
    marked = [points[move.number - 1] for move in review.mistakes]
    if marked:
        canvas.text((_RIGHT - 96, 36), lang.say_as("picture", "mistake"), 24, CHALK, "l", room=112)
        marked.append((_RIGHT - 116, 37))
    for x, y in marked:
        for size, colour in (13, PAPER), (9, RED):
            canvas.shape([(x, y - size), (x + size, y), (x, y + size), (x - size, y)], colour)
    return png(canvas.finish())


def bands(scores: Mapping[int, int]) -> dict[int, int]:
    """Games counted in bands of five points, keyed by each band's lowest score."""
    counts: Counter[int] = Counter()
    for score, games in scores.items():
        counts[score - score % _BAND] += games
    return {low: counts[low] for low in range(min(*counts, 20), max(*counts, 50) + 1, _BAND)}


def bands_in_words(lang: Language, scores: Mapping[int, int]) -> str:
    filled = (f"{low}–{low + _BAND - 1}: {n}" for low, n in bands(scores).items() if n)
    return lang.say("Games by score. {counts}.", counts=", ".join(filled))


def distribution(lang: Language, scores: Mapping[int, int]) -> bytes:
    """A bar for each band. Those from the mark up are gold."""
    counts = bands(scores)
    canvas, step = _titled(lang.say_as("picture", "Games by score")), (_RIGHT - 30) / len(counts)
    for position, (low, games) in enumerate(counts.items()):
        x = 30 + position * step
        canvas.text((x, _BOTTOM + 30), str(low), 24, CHALK)
        if games:
            top = _BOTTOM - 4 - games / max(counts.values()) * (_BOTTOM - _TOP - 28)
            canvas.box((x + 3, top, x + step - 3, _BOTTOM), 2, GOLD if low >= MARK else CHALK)
            label = str(games) if games < 1000 else f"{games / 1000:.0f}k"
            canvas.text((x + step / 2, top - 18), label, 24 if len(counts) < 12 else 19, PAPER)
    canvas.text((_RIGHT, _BOTTOM + 30), str(max(counts) + _BAND), 24, CHALK)
    canvas.line([(30, _BOTTOM), (_RIGHT, _BOTTOM)], CHALK)
    return png(canvas.finish())


def trend(lang: Language, given_away: Sequence[float]) -> bytes:
    """A bar for each game, oldest first. Shorter is better."""
    canvas = _titled(lang.say_as("picture", "Cost of mistakes by game"))
    high = math.floor(max(given_away) / 4 + 1) * 4
    for level in range(0, high + 1, high // 4):
        y = _BOTTOM - level / high * (_BOTTOM - _TOP)
        canvas.line([(_LEFT, y), (_RIGHT, y)], FELT)
        canvas.text((_LEFT - 12, y), str(level), 24, CHALK, "r")
    step = (_RIGHT - _LEFT) / len(given_away)
    for number, points in enumerate(given_away):
        x, top = _LEFT + (number + 0.5) * step, _BOTTOM - 4 - points / high * (_BOTTOM - _TOP)
        half = min(step / 2 - 3, 24)
        canvas.box((x - half, top, x + half, _BOTTOM), 2, GOLD)
    canvas.text((_LEFT, _BOTTOM + 30), lang.say_as("picture", "older"), 24, CHALK, "l", room=240)
    canvas.text((_RIGHT, _BOTTOM + 30), lang.say_as("picture", "newer"), 24, CHALK, "r", room=240)
    return png(canvas.finish())


def _titled(title: str) -> Canvas:
    canvas = Canvas(_WIDTH, _HEIGHT, SHADE)
    canvas.text((26, 36), title, 28, PAPER, "l", room=430)
    return canvas
