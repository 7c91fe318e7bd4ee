"""Finishing a game many times over, quickly, to see what becomes of each hand."""

import random

import numpy as np

from bot.coach import weights
from bot.coach.positions import Ints, Positions
from bot.coach.search import final_scores
from bot.coach.states import POINTS, VALUES

SHUFFLES = 160


def hand_points(start: Positions, deck: Ints, shuffles: int = SHUFFLES, seed: int = 0) -> Ints:
    """The nine hands' final points in each shuffle of a deck, given as a count of each value.

    The same deck and seed give the same shuffles, whatever the position.
    """
    games = start.pick(np.zeros(shuffles, dtype=np.int64))
    unseen = np.tile(deck, (shuffles, 1))
    for cards in _shuffled(deck, shuffles, seed).T:
        going = games.unfinished()
        if not len(going):
            break
        unseen[going, cards[going]] -= 1
        playing = games.pick(going)
        moves = _best_moves(playing, cards[going], unseen[going])
        played = playing.after(np.arange(len(going)), cards[going], moves)
        games.hands[going], games.moves[going], games.used[going] = played
    points: Ints = POINTS[games.hands]
    return points


def _shuffled(deck: Ints, shuffles: int, seed: int) -> Ints:
    cards = np.repeat(np.arange(VALUES), deck)
    # Importing numpy.random for this would add to the memory of the process.
    noise = random.Random(seed).randbytes(4 * shuffles * len(cards))
    keys = np.frombuffer(noise, dtype="<u4").reshape(shuffles, len(cards))
    return cards[keys.argsort(axis=1, kind="stable")]


def _best_moves(games: Positions, cards: Ints, unseen: Ints) -> Ints:
    """Each game's best move for its card by the coach's estimate, with no search."""
    rows, moves = np.nonzero(games.moves)
    options = games.after(rows, cards[rows], moves)
    by_move = np.full(games.moves.shape, -np.inf)
    by_move[rows, moves] = final_scores(weights.load(), options, unseen, rows, depth=0)
    best: Ints = by_move.argmax(axis=1)
    return best
