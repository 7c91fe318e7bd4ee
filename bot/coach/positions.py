"""Many solitaire positions at once, as arrays, so the search runs inside numpy."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.coach import states
from bot.coach.states import AFTER, CELLS, COLUMN_OF, ROW_OF, SPARE, VALUES
from bot.coach.weights import Floats, Weights
from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, GRID

Ints = NDArray[np.int64]
DISCARD = CELLS  # A move is a cell, numbered from 0, or this.


def unseen_in(view: SolitaireView) -> Ints:
    """How many cards of each value are still to be seen."""
    seen = [card.value - 1 for card in (*view.board, view.card) if card]
    unseen: Ints = states.FULL_DECK - np.bincount(seen, minlength=VALUES)
    return unseen


class Positions(NamedTuple):
    """One row per position."""

    hands: NDArray[np.int16]  # The nine hands' states.
    moves: NDArray[np.bool_]  # Which moves are open.
    used: Ints  # How many discards are used.

    @classmethod
    def of(cls, view: SolitaireView) -> Self:
        hands = states.EMPTY.astype(np.int16)
        for cell, card in enumerate(view.board[:CELLS]):
            if card:
                for hand in ROW_OF[cell], COLUMN_OF[cell]:
                    hands[hand] = AFTER[hands[hand], card.value - 1]
        used = sum(view.at(slot) is not None for slot in DISCARDS)
        moves = [view.at(slot) is None for slot in GRID] + [used < SPARE]
        return cls(hands[None], np.array([moves]), np.array([used]))

    @classmethod
    def after_playing(cls, view: SolitaireView, slot: int) -> "Positions":
        """The one position that follows from putting the view's card in a free slot."""
        assert view.card
        card, move = view.card.value - 1, min(slot - 1, DISCARD)
        return cls.of(view).after(np.array([0]), np.array([card]), np.array([move]))

    def pick(self, rows: Ints) -> "Positions":
        return Positions(self.hands[rows], self.moves[rows], self.used[rows])

    def after(self, rows: Ints, cards: Ints, moves: Ints) -> "Positions":
        """For each n, position `rows[n]` once `cards[n]` is played at `moves[n]`."""
        new = self.pick(rows)
        placed = np.flatnonzero(moves != DISCARD)
        cells = moves[placed]
        for hand in ROW_OF[cells], COLUMN_OF[cells]:
            new.hands[placed, hand] = AFTER[new.hands[placed, hand], cards[placed]]
        new.moves[placed, cells] = False
        new.used[moves == DISCARD] += 1
        new.moves[:, DISCARD] = new.used < SPARE
        return new

    def less_a_discard(self) -> "Positions":
        """The same boards, with one of their free discard slots gone."""
        moves, used = self.moves.copy(), self.used + 1
        moves[:, DISCARD] = used < SPARE
        return Positions(self.hands, moves, used)

    def estimate(self, w: Weights, unseen: Ints, rows: Ints) -> Floats:
        """Each position's likely final score, when the cards `unseen[rows[n]]` remain."""
        free, used = self.moves[:, :CELLS], self.used
        filled = CELLS - free.sum(axis=1)
        hands, left = self.hands, unseen[rows]
        tables = (
            w.by_stage[hands, filled[:, None], used[:, None]]
            + w.by_aces[hands, left[:, :1]]
            + w.by_needed[hands, np.take_along_axis(left, states.NEEDS[hands], axis=1)]
        ).sum(axis=1)
        tables += (w.crossing[hands[:, ROW_OF], hands[:, COLUMN_OF]] * free).sum(axis=1)
        hidden = w.unseen_in[np.arange(VALUES), unseen].sum(axis=1)[rows]
        hidden += w.stage_in[filled, used]
        for hand in hands.T:
            hidden += w.hand_in.take(hand, axis=0)
        # einsum, unlike @, starts no threads and gives a row the same sum wherever it stands.
        values: Floats = tables + np.einsum("nu,u->n", np.maximum(hidden, 0, out=hidden), w.out)
        return values
