"""Hands as small integers, so that a move is two table look-ups.

Hands that can never score differently share a state: only the hand's size, its free cells
and its total matter. The tables are built by asking the engine.
"""

import numpy as np

from bot.engine.board import DISCARDS, GRID, HANDS, points_for
from bot.engine.cards import ALL_CARDS
from bot.engine.totals import LIMIT, total_of

VALUES = 10  # A card is its value less one: 0 is an ace and 9 is a ten or a face card.
CELLS = len(GRID)
SPARE = len(DISCARDS)
FULL_DECK = np.bincount([card.value - 1 for card in ALL_CARDS])
ROW_OF, COLUMN_OF = np.array(
    [[n for n, slots in enumerate(HANDS.values()) if slot in slots] for slot in GRID]
).T.copy()


def _enumerate() -> tuple[list[int], list[list[int]], list[int], list[int]]:
    numbers: dict[tuple[int, int, int, bool], int] = {}
    examples: list[tuple[int, list[int]]] = []

    def number(size: int, held: list[int]) -> int:
        total, free = total_of(held), size - len(held)
        key = (size, free, min(total.value, LIMIT + 1), total.soft and free > 0)
        if key not in numbers:
            numbers[key] = len(examples)
            examples.append((size, held))
        return numbers[key]

    empty = [number(len(slots), []) for slots in HANDS.values()]
    after, points, needs = [], [], []
    for size, held in examples:  # The list grows as new states turn up.
        grown = [[*held, value + 1][:size] for value in range(VALUES)]
        after.append([number(size, cards) for cards in grown])
        points.append(points_for(total_of(held), size))
        makes = [v for v, cards in enumerate(grown) if total_of(cards).value == LIMIT]
        needs.append(makes[0] if makes else VALUES - 1)
    return empty, after, points, needs


# EMPTY: the nine opening states. AFTER[state, card]: the next state. POINTS[state]: its score.
# NEEDS[state]: the card that makes 21 (a ten if none does).
EMPTY, AFTER, POINTS, NEEDS = (np.array(table) for table in _enumerate())
STATES = len(POINTS)
