"""The best move, and why it is best."""

from dataclasses import dataclass

from bot.coach.reasons import Reason, commend
from bot.coach.reviews import MARGIN
from bot.coach.search import expected_scores
from bot.engine import SolitaireView


@dataclass(frozen=True)
class Hint:
    slot: int
    reason: Reason


def hint(view: SolitaireView) -> Hint:
    """The best slot, and why it beats the best of those that are clearly worse."""
    scores = expected_scores(view)
    best = next(iter(scores))
    worse = [slot for slot, score in scores.items() if scores[best] - score > MARGIN]
    return Hint(best, commend(view, best, worse[0] if worse else None))
