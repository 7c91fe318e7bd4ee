"""Expectimax over the cards not yet seen: one card ahead, and to the end when few remain."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.coach import weights
from bot.coach.positions import DISCARD, Ints, Positions, unseen_in
from bot.coach.states import POINTS, VALUES
from bot.coach.weights import Weights
from bot.engine import GameOver, SolitaireView

EXACT_FROM = 4  # With this many free slots or fewer, every ending is counted.
_MOST_EXPANDED = 512  # Positions whose replies are in memory at once. All would take 10 MB.


@lru_cache(maxsize=64)  # A review, its reasons and its puzzles ask about the same views.
def expected_scores(view: SolitaireView) -> Mapping[int, float]:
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
    kept = final_scores(w, position, unseen, decks, depth)
    spent = final_scores(w, position.less_a_discard(), unseen, decks, depth)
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
        values = final_scores(w, options, unseen[None], zeros, EXACT_FROM)
    else:
        values = final_scores(w, options, unseen[None], zeros, depth) + w.lift[played]
    by_move = dict(zip(moves.tolist(), values.round(3).tolist(), strict=True))
    scores = {slot: by_move[min(slot - 1, DISCARD)] for slot in slots}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def final_scores(
    w: Weights, positions: Positions, unseen: Ints, decks: Ints, depth: int
) -> NDArray[np.float64]:
    """Expected final scores. Position n has the cards `unseen[decks[n]]` still to come."""
    if depth and len(decks) > _MOST_EXPANDED:
        halves = np.array_split(np.arange(len(decks)), 2)
        return np.concatenate(
            [final_scores(w, positions.pick(rows), unseen, decks[rows], depth) for rows in halves]
        )
    going = positions.unfinished()
    if depth == 0 and len(going) == len(decks):  # By far the commonest case.
        return positions.estimate(w, unseen, decks).astype(float)
    values: NDArray[np.float64] = POINTS.take(positions.hands).sum(axis=1, dtype=float)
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
    replies[possible] = final_scores(
        w, positions.after(rows, cards, moves), fewer, decks[rows] * VALUES + cards, depth - 1
    )
    values[going] = (replies.max(axis=2) * counts).sum(axis=1) / counts.sum(axis=1)
    return values
