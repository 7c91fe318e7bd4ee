"""The figures in the strategy guide: `python -m benchmarks.strategy`."""

import argparse
from collections import Counter, defaultdict
from statistics import fmean

from benchmarks.coach import deal, with_error
from bot.coach import expected_scores, reviews
from bot.coach.search import discard_worth
from bot.engine import Card, Solitaire, SolitaireView
from bot.engine.board import COLUMNS, DISCARDS, GRID, SLOTS
from bot.engine.cards import RANKS

OUTER = COLUMNS[0] + COLUMNS[-1]
GROUPS = {
    "Outer columns": (4, 8),
    "Inner columns": (5, 6, 7),
    "Short rows": (2, 3),
    "Long rows": (0, 1),
}


def busts_a_hand(game, slot):
    hands = zip(game.view().hands, game.place(slot).view().hands, strict=True)
    return any(after.total.bust and not before.total.bust for before, after in hands)


def is_ace_or_ten(game):
    return game.view().card.value in (1, 10)


# Each habit says which slots it allows. The coach picks the best of those, if there are any.
HABITS = {
    "Never discarding": lambda game, slot: slot in GRID,
    "Keeping aces out of the outer columns": (
        lambda game, slot: game.view().card.value != 1 or slot not in OUTER
    ),
    "Filling the outer columns first, with any card": lambda game, slot: slot in OUTER,
    "Never busting a hand while another slot is free": (
        lambda game, slot: not busts_a_hand(game, slot)
    ),
    "Discarding the first four cards from 2 to 9": (
        lambda game, slot: (slot in GRID) == is_ace_or_ten(game)
    ),
    "Only aces and tens in the outer columns": (
        lambda game, slot: slot not in OUTER or is_ace_or_ten(game)
    ),
}


def given_away(number, allows):
    game, cost = Solitaire(deal(number)), 0
    while not game.is_over:
        scores = expected_scores(game.view())
        best = next(iter(scores))
        slot = next((slot for slot in scores if allows(game, slot)), best)
        cost += scores[best] - scores[slot]
        game = game.place(slot)
    return cost


def print_hands(games):
    for name, indexes in GROUPS.items():
        points = [game.view().hands[index].points for game in games for index in indexes]
        print(
            f"{name}: {fmean(points):.1f} points each, 21 in {fmean(p >= 7 for p in points):.0%}, "
            f"bust in {fmean(p == 0 for p in points):.0%}"
        )
    busts = [any(hand.total.bust for hand in game.view().hands) for game in games]
    print(f"Games with a bust: {fmean(busts):.0%}")


def print_cards(games):
    places = defaultdict(Counter)
    for game in games:
        for card, slot in zip(game.deck.cards, game.moves, strict=False):
            if slot in OUTER:
                places[card.value]["outer"] += 1
            elif slot in DISCARDS:
                places[card.value]["discard"] += 1
            elif slot <= 10:
                places[card.value]["long row"] += 1
            else:
                places[card.value]["short row"] += 1
    for value, counts in sorted(places.items()):
        shares = ", ".join(f"{name} {n / counts.total():.0%}" for name, n in sorted(counts.items()))
        empty = SolitaireView((None,) * len(SLOTS), Card(RANKS[value - 1], "S"))
        print(f"{RANKS[value - 1]}: {shares}; opens in slot {next(iter(expected_scores(empty)))}")


def print_discards(games):
    worths, turns = defaultdict(list), []
    for game in games:
        turns += [turn + 1 for turn, slot in enumerate(game.moves) if slot in DISCARDS]
        view = Solitaire(game.deck, game.moves[:8]).view()
        left = sum(slot in DISCARDS for slot in view.legal_slots)
        if left and game.moves[8] in GRID:
            worths[left].append(discard_worth(view, game.moves[8]))
    early = fmean(turn <= 8 for turn in turns)
    print(f"Discards a game: {len(turns) / len(games):.1f}, {early:.0%} in the first 8 moves")
    for left, values in sorted(worths.items()):
        print(f"A discard's worth after move 9, with {left} left: {fmean(values):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    count = parser.parse_args().games
    games = [reviews.play(deal(number)) for number in range(count)]
    print(f"Mean score: {with_error([game.score for game in games])}")
    print_hands(games)
    print_cards(games)
    print_discards(games)
    for habit, allows in HABITS.items():
        costs = [given_away(number, allows) for number in range(count // 4)]
        print(f"{habit} gives away {with_error(costs)}")


if __name__ == "__main__":
    main()
