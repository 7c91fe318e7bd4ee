"""The dealer's exact share against each "hit below N" player: `python -m benchmarks.dealer`."""

import itertools
from functools import cache

from bot.coach.dealer import best_action
from bot.engine import Action, Duel, Rules
from bot.engine.duel import PLAYERS, other

CHANCES = {value: (4 if value == 10 else 1) / 13 for value in range(1, 11)}
THRESHOLDS = range(12, 21)
_positions = {}


class Position:
    """Every duel that plays alike from here. Its moves are worked out once, for all thresholds."""

    def __init__(self, duel, seat):
        self._duel, self._seat, self._after = duel, seat, {}
        self._dealers_action = best_action(duel.view(seat)) if duel.turn == seat else None
        self._their_total = duel.total(other(seat)).value
        self._odds, self._result = {}, None
        if outcome := duel.outcome:
            self._result = (outcome.winner == seat, outcome.winner == other(seat))

    def odds(self, below):
        """The chances that the dealer wins, and that it loses."""
        if self._result is not None:
            return self._result
        if below not in self._odds:
            theirs = Action.HIT if self._their_total < below else Action.STAND
            following = self._following(self._dealers_action or theirs)
            self._odds[below] = _mixed((chance, after.odds(below)) for chance, after in following)
        return self._odds[below]

    def _following(self, action):
        if action not in self._after:
            duel, cards = self._duel, CHANCES if action is Action.HIT else {0: 1}
            self._after[action] = [
                (chance, position(duel.play(duel.turn, action, lambda card=card: card), self._seat))
                for card, chance in cards.items()
            ]
        return self._after[action]


def _mixed(cases):
    wins = losses = 0
    for chance, (win, loss) in cases:
        wins, losses = wins + chance * win, losses + chance * loss
    return wins, losses


def position(duel, seat):
    """The key is all that either player's next move, or the result, can depend on."""
    if duel.outcome:
        key = (seat, duel.outcome.winner)
    else:
        totals = tuple(map(duel.total, PLAYERS))
        hits = min(len(duel.hands[other(seat) - 1]), 5)
        key = (duel.rules, seat, totals, hits, duel.turn, duel.actions[-1:] == (Action.STAND,))
    if key not in _positions:
        _positions[key] = Position(duel, seat)
    return _positions[key]


@cache
def odds(rules, below, seat):
    """The chances that the dealer wins a hand and that it loses, over every sequence of cards."""
    pairs = itertools.product(CHANCES, repeat=2)
    openings = {(a, b): CHANCES[a] * CHANCES[b] for a, b in pairs} if rules.two_cards else {(): 1}
    alike = {}  # Openings with one total play alike, so one stands for them all.
    for hand, chance in openings.items():
        alike.setdefault(rules.total(hand), [hand, 0])[1] += chance
    return _mixed(
        (first[1] * second[1], position(Duel(rules, (first[0], second[0])), seat).odds(below))
        for first, second in itertools.product(alike.values(), repeat=2)
    )


def share(rules, below):
    """Wins plus half the draws, in both seats."""
    seats = [odds(rules, below, seat) for seat in PLAYERS]
    return sum(1 + win - loss for win, loss in seats) / 4


def match_share(rules, below, first_to):
    """The chance that the dealer wins a match, whoever starts it."""

    @cache
    def chance(won, lost, seat):
        if first_to in (won, lost):
            return won == first_to
        decided, undecided = 0, 1
        for starts_as in seat, other(seat):  # Two drawn hands bring the same position back.
            win, loss = odds(rules, below, starts_as)
            after = other(starts_as)
            onward = win * chance(won + 1, lost, after) + loss * chance(won, lost + 1, after)
            decided, undecided = decided + undecided * onward, undecided * (1 - win - loss)
        return decided / (1 - undecided)

    return sum(chance(0, 0, seat) for seat in PLAYERS) / 2


if __name__ == "__main__":
    print("| Hits below |", " | ".join(map(str, THRESHOLDS)), "|")
    for name, rules in ("Classic", Rules.CLASSIC), ("Casino", Rules.CASINO):
        print(f"| {name} |", " | ".join(f"{share(rules, n):.1%}" for n in THRESHOLDS), "|")
        shares = (f"{match_share(rules, n, 5):.1%}" for n in THRESHOLDS)
        print(f"| {name}, first to 5 |", " | ".join(shares), "|")
