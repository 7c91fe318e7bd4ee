"""The coach's strength, speed, calibration and error: `python -m benchmarks.coach`."""

import argparse
import random
import time
from collections import defaultdict
from multiprocessing import Pool
from statistics import fmean, quantiles, stdev

from tqdm import tqdm

from bot.coach import expected_scores, reviews, weights
from bot.coach.search import search
from bot.engine import Deck, Solitaire


def deal(number):
    """Training draws from other generators and seeds, so it never met these deals."""
    return Deck.shuffled(random.Random(f"evaluation {number}"))


def play(number, careless_moves=0):
    opening = random.Random(number).sample(range(1, 21), careless_moves)
    game, foreseen, began = Solitaire(deal(number), opening), [], time.process_time()
    while not game.is_over:
        slot, score = next(iter(expected_scores(game.view()).items()))
        game = game.place(slot)
        foreseen.append(score)
    return game.score, foreseen, time.process_time() - began


def cost_errors(number):
    """How far the costs of the runners-up move when the search goes one card deeper."""
    game = reviews.play(deal(number))
    view = Solitaire(game.deck, game.moves[: number % 15]).view()
    near, far = expected_scores(view), search(view, weights.load(), depth=2)
    best, *others = list(near)[:4]
    return [abs((near[best] - near[slot]) - (far[best] - far[slot])) for slot in others]


def with_error(values):
    return f"{fmean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with Pool() as pool:
        results = list(tqdm(pool.imap(play, range(games), 20), total=games, unit=" games"))
        errors = [e for found in pool.map(cost_errors, range(games // 20)) for e in found]
        rescues = pool.starmap(play, [(n, 1 + n % 12) for n in range(games // 5)])
    rescue_misses = [score - foreseen[0] for score, foreseen, _ in rescues]
    misses = defaultdict(list)
    for score, foreseen, _ in results:
        for move, expected in enumerate(foreseen, 1):
            misses[move].append(score - expected)
    worst = max(misses, key=lambda move: abs(fmean(misses[move])))
    seconds = sum(result[2] for result in results)
    print(f"Mean score over {games:,} deals: {with_error([result[0] for result in results])}")
    print(f"CPU per move: {1000 * seconds / sum(map(len, misses.values())):.1f} ms")
    print(f"Outcome less prediction, at its worst (move {worst}): {with_error(misses[worst])}")
    print(f"The same after 1 to 12 random moves: {with_error(rescue_misses)}")
    print(f"Error in a move's cost, 99th percentile: {quantiles(errors, n=100)[-1]:.2f}")
    print(f"Weights: {weights.SHIPPED.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
