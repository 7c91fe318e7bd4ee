"""The dealer's exact share against each "hit below N" player: `python -m benchmarks.dealer`."""

import itertools

from bot.coach.dealer import best_action
from bot.engine import Action, Duel, Rules
from bot.engine.duel import PLAYERS, other

CHANCES = {value: (4 if value == 10 else 1) / 13 for value in range(1, 11)}
THRESHOLDS = range(12, 21)


def share(rules, below):
    """Wins plus half the draws, over every sequence of cards and both seats."""
    known = {}

    def worth(duel, seat):
        # All that either player's next move, or the result, can depend on.
        totals = tuple(map(duel.total, PLAYERS))
        hits = min(len(duel.hands[other(seat) - 1]), 5)
        key = (seat, totals, hits, len(duel.actions) % 2, duel.actions[-1:] == (Action.STAND,))
        if outcome := duel.outcome:
            return {seat: 1, None: 0.5}.get(outcome.winner, 0)
        if key not in known:
            turn = duel.turn
            if turn == seat:
                action = best_action(duel.view(seat))
            else:
                action = Action.HIT if totals[turn - 1].value < below else Action.STAND
            known[key] = sum(
                chance * worth(duel.play(turn, action, lambda card=card: card), seat)
                for card, chance in (CHANCES if action is Action.HIT else {0: 1}).items()
            )
        return known[key]

    pairs = itertools.product(CHANCES, repeat=2)
    openings = {(a, b): CHANCES[a] * CHANCES[b] for a, b in pairs} if rules.two_cards else {(): 1}
    alike = {}  # Openings with one total play alike, so one stands for them all.
    for hand, chance in openings.items():
        alike.setdefault(rules.total(hand), [hand, 0])[1] += chance
    return sum(
        first[1] * second[1] * worth(Duel(rules, (first[0], second[0])), seat) / 2
        for first, second in itertools.product(alike.values(), repeat=2)
        for seat in PLAYERS
    )


if __name__ == "__main__":
    print("| Hits below |", " | ".join(map(str, THRESHOLDS)), "|")
    for name, rules in ("Classic", Rules.CLASSIC), ("Casino", Rules.CASINO):
        print(f"| {name} |", " | ".join(f"{share(rules, n):.1%}" for n in THRESHOLDS), "|")
