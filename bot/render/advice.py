"""The coach's hints and reviews, in words."""

from bot.coach.hints import Suggestion, reason_for
from bot.coach.reviews import Move, Review
from bot.render import words


def suggestion(option: Suggestion) -> str:
    reason = f" ({option.reason})" if option.reason else ""
    return (
        f"{words.slot_name(option.slot).capitalize()}: expect {option.expected:.1f} points{reason}"
    )


def verdict(review: Review) -> str:
    lost = f"gave away {review.given_away:.1f} expected points"
    if not review.mistakes:
        return f"Flawless: no mistakes. You {lost}."
    return f"You {lost}, with {words.count(len(review.mistakes), 'mistake')}."


def mistake(move: Move) -> str:
    reason = reason_for(move.view, move.best)
    return (
        f"Move {move.number}: {move.view.card} to {words.slot_name(move.slot)} "
        f"cost {move.cost:.1f}. Better: {words.slot_name(move.best)}"
        f"{f' ({reason})' if reason else ''}."
    )


def course(review: Review) -> str:
    steps = ", ".join(f"{move.expected:.0f}" for move in review.moves)
    return f"Expected score after each move: {steps}."
