"""The four suits and a star, drawn from curves."""

import math

from bot.render.canvas import Canvas, Colour, Point

_TURN = [math.tau * step / 72 for step in range(72)]


def _heart(up: float) -> list[Point]:
    """Two round lobes that run in straight lines to a point."""
    lobe = [math.radians(degrees) for degrees in range(164, -48, -8)]
    half = [(0.25 + 0.26 * math.cos(t), -0.21 - 0.26 * math.sin(t)) for t in lobe]
    outline = [*half, (0.0, 0.48), *((-x, y) for x, y in reversed(half))]
    return [(x, y * up) for x, y in outline]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * math.cos(t), y + radius * math.sin(t)) for t in _TURN]


_STEM = [(0.03, 0.0), (0.07, 0.36), (0.2, 0.52), (-0.2, 0.52), (-0.07, 0.36), (-0.03, 0.0)]
_SHAPES: dict[str, list[list[Point]]] = {
    "H": [_heart(1)],
    "D": [[(0, -0.53), (0.42, 0), (0, 0.53), (-0.42, 0)]],
    "S": [[(x * 0.92, y * 0.9 - 0.1) for x, y in _heart(-1)], _STEM],
    "C": [
        *(_circle(x, y, 0.235) for x, y in ((0, -0.28), (-0.27, 0.09), (0.27, 0.09))),
        _circle(0, 0, 0.12),
        _STEM,
    ],
    "*": [
        [
            (math.sin(t) * radius, -math.cos(t) * radius)
            for t, radius in ((math.tau * n / 10, 0.24 if n % 2 else 0.55) for n in range(10))
        ]
    ],
}


def draw(canvas: Canvas, symbol: str, centre: Point, size: float, colour: Colour) -> None:
    """Draw S, H, D, C or *, about `size` pixels tall."""
    for outline in _SHAPES[symbol]:
        canvas.shape([(centre[0] + x * size, centre[1] + y * size) for x, y in outline], colour)
