"""The dealer's exact share against each "hit below N" player: `python -m benchmarks.dealer`."""

import itertools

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
        self._worth, self._result = {}, None
        if outcome := duel.outcome:
            self._result = {seat: 1, None: 0.5}.get(outcome.winner, 0)

    def worth(self, below):
        if self._result is not None:
            return self._result
        if below not in self._worth:
            theirs = Action.HIT if self._their_total < below else Action.STAND
            following = self._following(self._dealers_action or theirs)
            self._worth[below] = sum(chance * after.worth(below) for chance, after in following)
        return self._worth[below]

    def _following(self, action):
        if action not in self._after:
            duel, cards = self._duel, CHANCES if action is Action.HIT else {0: 1}
            self._after[action] = [
                (chance, position(duel.play(duel.turn, action, lambda card=card: card), self._seat))
                for card, chance in cards.items()
            ]
        return self._after[action]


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


def share(rules, below):
    """Wins plus half the draws, over every sequence of cards and both seats."""
    pairs = itertools.product(CHANCES, repeat=2)
    openings = {(a, b): CHANCES[a] * CHANCES[b] for a, b in pairs} if rules.two_cards else {(): 1}
    alike = {}  # Openings with one total play alike, so one stands for them all.
    for hand, chance in openings.items():
        alike.setdefault(rules.total(hand), [hand, 0])[1] += chance
    return sum(
        first[1] * second[1] * position(Duel(rules, (first[0], second[0])), seat).worth(below) / 2
        for first, second in itertools.product(alike.values(), repeat=2)
        for seat in PLAYERS
    )


if __name__ == "__main__":
    print("| Hits below |", " | ".join(map(str, THRESHOLDS)), "|")
    for name, rules in ("Classic", Rules.CLASSIC), ("Casino", Rules.CASINO):
        print(f"| {name} |", " | ".join(f"{share(rules, n):.1%}" for n in THRESHOLDS), "|")
