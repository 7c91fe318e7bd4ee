"""Strategy for both games. Advice is computed from a view, so it cannot see a card to come."""

from bot.coach.search import best_slot, expected_scores

__all__ = ["best_slot", "expected_scores"]
