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
from bot.coach.reasons import Fact, Kind, explain
from bot.coach.search import search
from bot.engine import Deck, Solitaire
from bot.runtime.memory import economise

COUNTED_POINTS = {Kind.BUST: 0, Kind.BLACKJACK: 10, Kind.TWENTY_ONE: 7}
FORESEEN = Fact.BUILDS, Fact.WEAKENS, Fact.SHARES_HAND


def amateur_game(number):
    """A game by someone who picks among the coach's best one, three or eight slots."""
    rng, game = random.Random(number), Solitaire(deal(number))
    while not game.is_over:
        ranked = list(expected_scores(game.view()))
        game = game.place(rng.choice(ranked[: rng.choice([1, 3, 8])]))
    return game


def before(game, move):
    return Solitaire(game.deck, game.moves[: move.number - 1])


def gain(reason, better, worse):
    """How far a hand's final points bear out the kind of a reason. Above zero, they do."""
    if reason.kind is Kind.TOTAL:
        return better - worse
    counted = COUNTED_POINTS[reason.kind]
    gap = (better == counted) * 1 - (worse == counted) * 1
    return -gap if reason.kind is Kind.BUST else gap


def remeasure(move, reason, shuffles):
    """The points behind a reason, and its `gain`, on shuffles that it never saw."""

    def points(position):
        return hand_points(position, unseen_in(move.view), shuffles, seed=1)

    start = Positions.after_playing(move.view, move.best)
    if reason.kind is Kind.DISCARD:
        worth = (points(start) - points(start.less_a_discard())).sum(axis=1).mean()
        return worth, worth
    better = points(start)[:, reason.effect.number]
    worse = points(Positions.after_playing(move.view, move.slot))[:, reason.effect.number]
    return (better - worse).mean(), gain(reason, better, worse).mean()


def replayed_gain(game, move, reason, rng):
    """A reason's `gain` in one shuffle, by the engine and the full search."""
    seen = len(game.moves) + 1
    rest = game.deck.cards[seen:]
    game = Solitaire(Deck([*game.deck.cards[:seen], *rng.sample(rest, len(rest))]), game.moves)

    def points(slot):
        ending = game.place(slot)
        while not ending.is_over:
            ending = ending.place(best_slot(ending.view()))
        return ending.view().hands[reason.effect.number].points

    return gain(reason, points(move.best), points(move.slot))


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
            if reason.fact is not Fact.UNCLEAR:
                found.append((before(game, move), move, reason))
    print(f"Mistakes with a reason: {len(found)} of {len(seconds)}; {speed(seconds)}")
    print("Facts:", dict(Counter(reason.fact.name for *_, reason in found).most_common()))
    foreseen = [case for case in found if case[2].fact in FORESEEN]
    print(f"Those that can be seen or counted: {1 - len(foreseen) / len(found):.1%}")

    again = {move: remeasure(move, reason, 600) for _, move, reason in found}
    for words, holds in (
        ("On fresh shuffles, what is named loses by the mistake", lambda loss, _: loss > 0),
        ("It carries at least half the cost", lambda loss, cost: loss >= cost / 2),
    ):
        print(f"{words}: {fmean(holds(again[move][0], move.cost) for move in again):.1%}")
    held = sum(again[move][1] > 0 for _, move, _ in foreseen)
    print(f"Claims about the coach's play that hold on fresh shuffles: {held} of {len(foreseen)}")
    rng = random.Random(0)
    shares = [case for case in foreseen if case[2].kind in COUNTED_POINTS]
    replayed = [fmean(replayed_gain(*case, rng) for _ in range(10)) for case in shares]
    print(f'Mean gap behind "more often" or "less often", by full search: {with_error(replayed)}')


def measure_hints(games):
    seconds, explained, clear = [], [], []
    for game in games:
        for move in reviews.review(game).moves:
            expected_scores.cache_clear()
            hint = timed(seconds, hints.hint, move.view)
            is_specific = hint.reason.fact not in (Fact.UNCLEAR, Fact.AS_GOOD, Fact.ONLY_SLOT)
            explained.append(is_specific)
            choices = {min(slot, 17): score for slot, score in expected_scores(move.view).items()}
            best, *others = choices.values()
            if others and best - others[0] > reviews.MARGIN:
                clear.append(is_specific)
    print(f"Hints with a reason: {sum(explained)} of {len(explained)}; {speed(seconds)}")
    print(f"Those with a clear best move: {sum(clear)} of {len(clear)}")


def measure_assessments(games):
    seconds = []
    reviews.review.cache_clear()
    for game in games:
        timed(seconds, lambda game: (reviews.par(game.deck), reviews.assess(game)), game)
    print(f"A game's par and assessment: {speed(seconds)}")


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
    parser.add_argument("--games", type=int, default=200)
    economise()  # The bot's allocator, so that the timings are the bot's.
    games = [amateur_game(number) for number in range(parser.parse_args().games)]
    measure_reasons(games)
    measure_hints(games[: len(games) // 2])
    measure_assessments(games)
    measure_puzzles(min(len(games), 60))


if __name__ == "__main__":
    main()
