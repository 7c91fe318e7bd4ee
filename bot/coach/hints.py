"""The best few moves, and why the best one is best."""

from dataclasses import dataclass

from bot.coach.reasons import Reason, explain
from bot.coach.reviews import MARGIN
from bot.coach.search import expected_scores
from bot.engine import SolitaireView
from bot.engine.board import DISCARDS


@dataclass(frozen=True)
class Suggestion:
    slot: int
    expected: float


@dataclass(frozen=True)
class Hint:
    """Up to three moves, best first, and why the first beats the best clearly worse move."""

    suggestions: tuple[Suggestion, ...]
    reason: Reason | None

    @property
    def slot(self) -> int:
        return self.suggestions[0].slot


def hint(view: SolitaireView) -> Hint:
    """Advice on the card to place. The discard slots are all one move, so it is listed once."""
    scores = expected_scores(view)
    spare = [slot for slot in scores if slot in DISCARDS][1:]
    ranked = [Suggestion(slot, score) for slot, score in scores.items() if slot not in spare]
    best = ranked[0]
    worse = [option for option in ranked if best.expected - option.expected > MARGIN]
    reason = explain(view, best.slot, worse[0].slot) if worse else None
    return Hint(tuple(ranked[:3]), reason)
