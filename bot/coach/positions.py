"""Many solitaire positions at once, as arrays, so the search runs inside numpy."""

from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.coach import states
from bot.coach.states import AFTER, CELLS, COLUMN_OF, ROW_OF, SPARE, VALUES
from bot.coach.weights import Floats, Weights
from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, GRID

Ints = NDArray[np.int64]
DISCARD = CELLS  # A move is a cell, numbered from 0, or this.
Entry = TypeVar("Entry", bound=np.generic)
# Positions to value at a time. Larger arrays leave the processor's cache, and the allocator
# fetches each afresh from the system, which doubles the cost of a search.
_BLOCK = 256


def unseen_in(view: SolitaireView) -> Ints:
    """How many cards of each value are still to be seen."""
    seen = [card.value - 1 for card in (*view.board, view.card) if card]
    unseen: Ints = states.FULL_DECK - np.bincount(seen, minlength=VALUES)
    return unseen


class Positions(NamedTuple):
    """One row per position."""

    hands: Ints  # The nine hands' states.
    moves: NDArray[np.bool_]  # Which moves are open.
    used: Ints  # How many discards are used.

    @classmethod
    def of(cls, view: SolitaireView) -> Self:
        hands = states.EMPTY.copy()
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
        hands, moves = self.hands.take(rows, axis=0), self.moves.take(rows, axis=0)
        return Positions(hands, moves, self.used[rows])

    def after(self, rows: Ints, cards: Ints, moves: Ints) -> "Positions":
        """For each n, position `rows[n]` once `cards[n]` is played at `moves[n]`."""
        new = self.pick(rows)
        placed = np.flatnonzero(moves != DISCARD)
        cells, cards = moves[placed], cards[placed]
        for hand in ROW_OF[cells], COLUMN_OF[cells]:
            at = placed * len(states.EMPTY) + hand
            new.hands.put(at, _look_up(AFTER, new.hands.take(at), cards))
        new.moves[placed, cells] = False
        new.used[moves == DISCARD] += 1
        new.moves[:, DISCARD] = new.used < SPARE
        return new

    def unfinished(self) -> Ints:
        """The rows whose grid has a free cell."""
        return np.flatnonzero(self.moves[:, :CELLS].any(axis=1))

    def less_a_discard(self) -> "Positions":
        """The same boards, with one of their free discard slots gone."""
        moves, used = self.moves.copy(), self.used + 1
        moves[:, DISCARD] = used < SPARE
        return Positions(self.hands, moves, used)

    def estimate(self, w: Weights, unseen: Ints, rows: Ints) -> Floats:
        """Each position's likely final score, when the cards `unseen[rows[n]]` remain."""
        free, used = self.moves[:, :CELLS], self.used
        filled = CELLS - free.sum(axis=1)
        hands, decks = self.hands, rows[:, None]
        needed = _look_up(unseen, decks, states.NEEDS.take(hands))
        tables = (
            _look_up(w.by_stage, hands, (filled * (SPARE + 1) + used)[:, None])
            + _look_up(w.by_aces, hands, unseen[decks, 0])
            + _look_up(w.by_needed, hands, needed)
        ).sum(axis=1)
        crossing = _look_up(w.crossing, hands[:, ROW_OF], hands[:, COLUMN_OF])
        values: Floats = tables + (crossing * free).sum(axis=1)
        by_deck = w.unseen_in[np.arange(VALUES), unseen].sum(axis=1)
        for start in range(0, len(values), _BLOCK):
            block = slice(start, start + _BLOCK)
            hidden = by_deck.take(rows[block], axis=0)
            hidden += w.stage_in[filled[block], used[block]]
            for hand in hands[block].T:
                hidden += w.hand_in.take(hand, axis=0)
            # einsum, unlike @, starts no threads and gives a row the same sum wherever it stands.
            values[block] += np.einsum("nu,u->n", np.maximum(hidden, 0, out=hidden), w.out)
        return values


def _look_up(table: NDArray[Entry], rows: Ints, columns: Ints) -> NDArray[Entry]:
    """`table[rows, columns]`, with any further axes counted as columns, but quicker."""
    entries: NDArray[Entry] = table.take(rows * table[0].size + columns)
    return entries
