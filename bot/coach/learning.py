"""TD(λ) self-play, compiled by numba. Only training imports this."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from bot.coach.states import (
    AFTER,
    CELLS,
    COLUMN_OF,
    EMPTY,
    FULL_DECK,
    NEEDS,
    POINTS,
    ROW_OF,
    SPARE,
    VALUES,
)
from bot.coach.weights import Floats, Weights

Ints = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])
LAMBDA = 0.4
NETWORK_RATE = 4.0  # As multiples of the tables' rate.
OUTPUT_RATE = 0.02
HANDS = len(EMPTY)
TURNS = CELLS + SPARE


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True)(function))


@compiled
def _unseen_input(w: Weights, unseen: Ints, base: Floats) -> None:
    base[:] = 0
    for card in range(VALUES):
        for unit in range(len(base)):
            base[unit] += w.unseen_in[card, unseen[card], unit]


@compiled
def estimate(
    w: Weights, hands: Ints, taken: int, filled: int, used: int, unseen: Ints, base: Floats,
    hidden: Floats,
) -> float:  # fmt: skip
    """The scalar twin of `Positions.estimate`. It leaves the units' inputs in `hidden`."""
    value = np.float32(0)
    for unit in range(len(hidden)):
        hidden[unit] = base[unit] + w.stage_in[filled, used, unit]
    for hand in range(HANDS):
        state = hands[hand]
        value += w.by_stage[state, filled, used] + w.by_aces[state, unseen[0]]
        value += w.by_needed[state, unseen[NEEDS[state]]]
        for unit in range(len(hidden)):
            hidden[unit] += w.hand_in[state, unit]
    for cell in range(CELLS):
        if not taken >> cell & 1:
            value += w.crossing[hands[ROW_OF[cell]], hands[COLUMN_OF[cell]]]
    for unit in range(len(hidden)):
        value += max(hidden[unit], np.float32(0)) * w.out[unit]
    return float(value)


@compiled
def _nudge(
    w: Weights, hands: Ints, taken: int, filled: int, used: int, unseen: Ints, hidden: Floats,
    step: float,
) -> None:  # fmt: skip
    inner, outer = np.float32(step * NETWORK_RATE), np.float32(step * OUTPUT_RATE)
    for unit in range(len(hidden)):
        active = hidden[unit]
        hidden[unit] = inner * w.out[unit] if active > 0 else np.float32(0)
        w.out[unit] += outer * max(active, np.float32(0))
    for hand in range(HANDS):
        state = hands[hand]
        w.by_stage[state, filled, used] += step
        w.by_aces[state, unseen[0]] += step
        w.by_needed[state, unseen[NEEDS[state]]] += step
        for unit in range(len(hidden)):
            w.hand_in[state, unit] += hidden[unit]
    for cell in range(CELLS):
        if not taken >> cell & 1:
            w.crossing[hands[ROW_OF[cell]], hands[COLUMN_OF[cell]]] += step
    for card in range(VALUES):
        for unit in range(len(hidden)):
            w.unseen_in[card, unseen[card], unit] += hidden[unit]
    for unit in range(len(hidden)):
        w.stage_in[filled, used, unit] += hidden[unit]


@compiled
def learn(w: Weights, deals: Ints, whims: Ints, rate: float) -> float:
    """Play each deal, learn from it last move first, and return the mean score.

    Play is greedy, but where `whims[deal, turn]` is an open slot (from 0), the card goes there.
    """
    hidden, bases = np.zeros_like(w.out), np.zeros((TURNS, len(w.out)), np.float32)
    past_hands, past_unseen = (
        np.zeros((TURNS, HANDS), np.int64),
        np.zeros((TURNS, VALUES), np.int64),
    )
    past_marks = np.zeros((TURNS, 3), np.int64)
    missed = np.zeros(TURNS)  # What the best move was worth, where a whim overruled it.
    points = 0
    for game, deal in enumerate(deals):
        hands, unseen = EMPTY.copy(), FULL_DECK.copy()
        taken = filled = used = score = 0
        while filled < CELLS:
            turn = filled + used
            card, base = deal[turn], bases[turn]
            unseen[card] -= 1
            _unseen_input(w, unseen, base)
            best, choice = -1e9, -1
            if used < SPARE:
                best = estimate(w, hands, taken, filled, used + 1, unseen, base, hidden)
            for cell in range(CELLS):
                if taken >> cell & 1:
                    continue
                row, column = hands[ROW_OF[cell]], hands[COLUMN_OF[cell]]
                hands[ROW_OF[cell]], hands[COLUMN_OF[cell]] = AFTER[row, card], AFTER[column, card]
                if filled == CELLS - 1:
                    score = POINTS[hands].sum()
                    value = float(score)
                else:
                    value = estimate(
                        w, hands, taken | 1 << cell, filled + 1, used, unseen, base, hidden
                    )
                hands[ROW_OF[cell]], hands[COLUMN_OF[cell]] = row, column
                if value > best:
                    best, choice = value, cell
            whim, missed[turn] = whims[game, turn], -1
            if whim >= 0 and (used < SPARE if whim >= CELLS else not taken >> whim & 1):
                choice, missed[turn] = -1 if whim >= CELLS else whim, max(best, 0)
            if choice < 0:
                used += 1
            else:
                hands[ROW_OF[choice]] = AFTER[hands[ROW_OF[choice]], card]
                hands[COLUMN_OF[choice]] = AFTER[hands[COLUMN_OF[choice]], card]
                taken, filled = taken | 1 << choice, filled + 1
            past_hands[turn], past_unseen[turn] = hands, unseen
            past_marks[turn] = taken, filled, used
        points += score
        target = float(score)
        for turn in range(filled + used - 2, -1, -1):
            if missed[turn + 1] >= 0:
                target = missed[turn + 1]
            hands, unseen = past_hands[turn], past_unseen[turn]
            taken, filled, used = past_marks[turn]
            value = estimate(w, hands, taken, filled, used, unseen, bases[turn], hidden)
            _nudge(w, hands, taken, filled, used, unseen, hidden, rate * (target - value))
            target = LAMBDA * target + (1 - LAMBDA) * value
    return points / len(deals)
