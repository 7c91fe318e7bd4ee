"""Expectimax over the cards not yet seen: one card ahead, and to the end when few remain."""

import numpy as np
from numpy.typing import NDArray

from bot.coach import weights
from bot.coach.positions import DISCARD, Ints, Positions, unseen_in
from bot.coach.states import CELLS, POINTS, VALUES
from bot.coach.weights import Weights
from bot.engine import GameOver, SolitaireView

_POINTS = POINTS.astype(np.int8)
EXACT_FROM = 4  # With this many free slots or fewer, every ending is counted.


def expected_scores(view: SolitaireView) -> dict[int, float]:
    """Every legal slot with the final score to expect from it, best first."""
    return search(view, weights.load())


def best_slot(view: SolitaireView) -> int:
    """The slot with the highest expected score; the lowest-numbered of equals."""
    return next(iter(expected_scores(view)))


def discard_worth(view: SolitaireView, slot: int) -> float:
    """After the card goes to a grid slot, the points that one discard fewer would cost."""
    w, unseen, decks = weights.load(), unseen_in(view)[None], np.array([0])
    depth = EXACT_FROM if len(view.legal_slots) <= EXACT_FROM else 1
    position = Positions.after_playing(view, slot)
    kept = _values(w, position, unseen, decks, depth)
    spent = _values(w, position.less_a_discard(), unseen, decks, depth)
    return float(kept[0] - spent[0])


def search(view: SolitaireView, w: Weights, depth: int = 1) -> dict[int, float]:
    """`expected_scores` with the given weights, looking `depth` cards ahead."""
    if view.card is None:
        raise GameOver
    unseen, played = unseen_in(view), sum(card is not None for card in view.board)
    start, slots = Positions.of(view), view.legal_slots
    moves = np.flatnonzero(start.moves[0])
    zeros = np.zeros_like(moves)
    options = start.after(zeros, zeros + view.card.value - 1, moves)
    if len(slots) <= EXACT_FROM:
        values = _values(w, options, unseen[None], zeros, EXACT_FROM)
    else:
        values = _values(w, options, unseen[None], zeros, depth) + w.lift[played]
    by_move = dict(zip(moves.tolist(), values.round(3).tolist(), strict=True))
    scores = {slot: by_move[min(slot - 1, DISCARD)] for slot in slots}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _values(
    w: Weights, positions: Positions, unseen: Ints, decks: Ints, depth: int
) -> NDArray[np.float64]:
    """Expected final scores. Position n has the cards `unseen[decks[n]]` still to come."""
    values: NDArray[np.float64] = _POINTS[positions.hands].sum(axis=1, dtype=float)
    going = np.flatnonzero(positions.moves[:, :CELLS].any(axis=1))
    if not len(going):
        return values
    positions, decks = positions.pick(going), decks[going]
    if depth == 0:
        values[going] = positions.estimate(w, unseen, decks)
        return values
    counts = unseen[decks]
    possible = (counts > 0)[:, :, None] & positions.moves[:, None, :]
    rows, cards, moves = np.nonzero(possible)
    fewer = np.maximum(unseen[:, None] - np.eye(VALUES, dtype=int), 0).reshape(-1, VALUES)
    replies = np.zeros(possible.shape)
    replies[possible] = _values(
        w, positions.after(rows, cards, moves), fewer, decks[rows] * VALUES + cards, depth - 1
    )
    values[going] = (replies.max(axis=2) * counts).sum(axis=1) / counts.sum(axis=1)
    return values
