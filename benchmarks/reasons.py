"""The coverage, truth and cost of reasons and puzzles: `python -m benchmarks.reasons`."""

import argparse
import random
import time
from collections import Counter
from statistics import fmean, median

from benchmarks.coach import deal, with_error
from bot.coach import best_slot, expected_scores, hints, puzzles, reviews, weights
from bot.coach.playouts import hand_points
from bot.coach.positions import Positions, unseen_in
from bot.coach.reasons import Kind, explain
from bot.coach.search import search
from bot.engine import Deck, Solitaire

COUNTED_POINTS = {Kind.BUST: 0, Kind.BLACKJACK: 10, Kind.TWENTY_ONE: 7}


def amateur_game(number):
    """A game by someone who picks among the coach's best one, three or eight slots."""
    rng, game = random.Random(number), Solitaire(deal(number))
    while not game.is_over:
        ranked = list(expected_scores(game.view()))
        game = game.place(rng.choice(ranked[: rng.choice([1, 3, 8])]))
    return game


def before(game, move):
    return Solitaire(game.deck, game.moves[: move.number - 1])


def remeasure(view, reason, shuffles):
    """A reason's two figures, and the points behind it, on shuffles that it never saw."""

    def points(position):
        return hand_points(position, unseen_in(view), shuffles, seed=1)

    start = Positions.after_playing(view, reason.better)
    if reason.kind is Kind.DISCARD:
        worth = (points(start) - points(start.less_a_discard())).sum(axis=1).mean()
        return worth, 0, worth
    better = points(start)[:, reason.hand]
    worse = points(Positions.after_playing(view, reason.worse))[:, reason.hand]
    loss = (better - worse).mean()
    if reason.kind is Kind.TOTAL:
        return better.mean(), worse.mean(), loss
    counted = COUNTED_POINTS[reason.kind]
    return (better == counted).mean(), (worse == counted).mean(), loss


def replayed_gap(game, reason, rng):
    """The gap between a reason's figures in one shuffle, by the engine and the full search."""
    seen = len(game.moves) + 1
    rest = game.deck.cards[seen:]
    game = Solitaire(Deck([*game.deck.cards[:seen], *rng.sample(rest, len(rest))]), game.moves)

    def figure(slot):
        ending = game.place(slot)
        while not ending.is_over:
            ending = ending.place(best_slot(ending.view()))
        points = ending.view().hands[reason.hand].points
        return points == COUNTED_POINTS[reason.kind]

    gap = figure(reason.better) - figure(reason.worse)
    return -gap if reason.kind is Kind.BUST else gap


def timed(seconds, function, *arguments, **options):
    began = time.process_time()
    result = function(*arguments, **options)
    seconds.append(time.process_time() - began)
    return result


def speed(seconds):
    return f"mean {1000 * fmean(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms"


def measure_reasons(games):
    seconds, found = [], []
    for game in games:
        for move in reviews.review(game).mistakes:
            reason = timed(seconds, explain, move.view, move.best, move.slot)
            if reason:
                found.append((before(game, move), reason, move.cost))
    print(f"Mistakes with a reason: {len(found)} of {len(seconds)}; {speed(seconds)}")
    print("Kinds:", dict(Counter(reason.kind.value for _, reason, _ in found)))

    rng = random.Random(0)
    right_way, real, most, errors, claimed, replayed = [], [], [], [], [], []
    for game, reason, cost in found:
        better, worse, loss = remeasure(game.view(), reason, 600)
        right_way.append((better - worse) * (reason.with_better - reason.with_worse) > 0)
        real.append(loss >= 0.3)
        most.append(loss >= cost / 2)
        if reason.kind in COUNTED_POINTS:
            errors += [abs(better - reason.with_better), abs(worse - reason.with_worse)]
            claimed.append(abs(reason.with_better - reason.with_worse))
            replayed.append(fmean(replayed_gap(game, reason, rng) for _ in range(3)))
    print(f"On fresh shuffles, the comparison holds: {fmean(right_way):.1%}")
    print(f"What is named is worth 0.3 points or more: {fmean(real):.1%}")
    print(f"It carries at least half the cost: {fmean(most):.1%}")
    print(f"Error in a percentage: mean {fmean(errors):.1%}, worst {max(errors):.1%}")
    print(f"Mean gap claimed {fmean(claimed):.2f}; by the full search {with_error(replayed)}")


def measure_hints(games):
    seconds, explained, clear = [], [], []
    for game in games:
        for move in reviews.review(game).moves:
            hint = timed(seconds, hints.hint, move.view)
            explained.append(hint.reason is not None)
            best, *others = hint.suggestions
            if others and best.expected - others[0].expected > reviews.MARGIN:
                clear.append(hint.reason is not None)
    print(f"Hints with a reason: {sum(explained)} of {len(explained)}; {speed(seconds)}")
    print(f"Those with a clear best move: {sum(clear)} of {len(clear)}")


def measure_assessments(games):
    seconds = []
    reviews.review.cache_clear()
    for game in games:
        timed(seconds, reviews.assess, game)
    print(f"Assessing a game: {speed(seconds)}")


def measure_puzzles(count):
    for level in (difficulty.level for difficulty in puzzles.DIFFICULTIES):
        rng, seconds, leads, agreed = random.Random(level), [], [], 0
        for _ in range(count):
            puzzle = timed(seconds, puzzles.generate, level, rng, allow_discard=True)
            scores = expected_scores(puzzle.game.view())
            wrong = [score for slot, score in scores.items() if slot not in puzzle.right]
            leads.append(max(scores.values()) - max(wrong))
            deeper = search(puzzle.game.view(), weights.load(), depth=2)
            agreed += next(iter(deeper)) in puzzle.right
        print(
            f"Level {level}: median lead {median(leads):.1f}; "
            f"a deeper search agrees on {agreed} of {count}; {speed(seconds)}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    games = [amateur_game(number) for number in range(parser.parse_args().games)]
    measure_reasons(games)
    measure_hints(games[: len(games) // 2])
    measure_assessments(games)
    measure_puzzles(len(games))


if __name__ == "__main__":
    main()
