"""Retrain the coach: `python -m bot.coach.train`. Needs the `train` extra."""

import argparse
import random
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bot.coach.learning import TURNS, Ints, learn
from bot.coach.search import search
from bot.coach.states import CELLS, FULL_DECK, SPARE, STATES, VALUES
from bot.coach.weights import SHIPPED, Floats, Weights
from bot.engine import Deck, Solitaire

UNITS = 128
BATCH = 10_000
CARELESS_SHARE = 0.3
FIRST_RATE, LAST_RATE = 0.003, 0.00003


def untrained(rng: np.random.Generator) -> Weights:
    def noise(spread: float, *shape: int) -> Floats:
        return rng.normal(0, spread, shape).astype(np.float32)

    counts = FULL_DECK.max() + 1
    return Weights(
        # A hopeful start makes greedy play try everything once.
        by_stage=noise(0, STATES, CELLS, SPARE + 1) + np.float32(5),
        by_aces=noise(0, STATES, FULL_DECK[0] + 1),
        by_needed=noise(0, STATES, counts),
        crossing=noise(0, STATES, STATES),
        hand_in=noise(0.1, STATES, UNITS),
        stage_in=noise(0.1, CELLS, SPARE + 1, UNITS),
        unseen_in=noise(0.03, VALUES, counts, UNITS),
        out=noise(0.1, UNITS),
        lift=noise(0, TURNS),
    )


def _whims(rng: np.random.Generator, games: int) -> Ints:
    """Some games are played carelessly, because the coach must also judge people's boards."""
    carelessness = rng.random((games, 1)) * (rng.random((games, 1)) < CARELESS_SHARE)
    return np.where(
        rng.random((games, TURNS)) < carelessness, rng.integers(TURNS, size=(games, TURNS)), -1
    )


def train(games: int, seed: int) -> Weights:
    """Learn by self-play, at a rate that falls steadily."""
    rng = np.random.default_rng(seed)
    w = untrained(rng)
    decks = np.tile(np.repeat(np.arange(VALUES), FULL_DECK), (min(BATCH, games), 1))
    with tqdm(total=games, desc="Learning", unit=" games", unit_scale=True) as bar:
        for rate in np.geomspace(FIRST_RATE, LAST_RATE, games // len(decks)):
            mean = learn(w, rng.permuted(decks, axis=1), _whims(rng, len(decks)), float(rate))
            bar.set_postfix_str(f"mean {mean:.2f}", refresh=False)
            bar.update(len(decks))
    return w


def calibrated(w: Weights, games: int, seed: int) -> Weights:
    """Searching plays better than the tables foresee; measure by how much at each turn."""
    rng = random.Random(f"calibration {seed}")
    surplus, visits = np.zeros(TURNS), np.zeros(TURNS)
    for _ in tqdm(range(games), desc="Calibrating", unit=" games"):
        game, foreseen = Solitaire(Deck.shuffled(rng)), []
        while not game.is_over:
            slot, score = next(iter(search(game.view(), w).items()))
            game = game.place(slot)
            foreseen.append(score)
        surplus[: len(foreseen)] += game.score - np.array(foreseen)
        visits[: len(foreseen)] += 1
    return w._replace(lift=(surplus / np.maximum(visits, 1)).astype(np.float32))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8_000_000)
    parser.add_argument("--calibration-games", type=int, default=8_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    args = parser.parse_args()
    calibrated(train(args.games, args.seed), args.calibration_games, args.seed).save(args.out)
    print(f"Saved {args.out}")


if __name__ == "__main__":
    main()
