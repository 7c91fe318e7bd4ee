"""Phrases of the terminal games, which are in English only."""

from bot.engine import Rules, SolitaireView
from bot.engine.board import LAYOUT, MARK, Hand
from bot.engine.cards import RANKS
from bot.engine.totals import Total

_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def points(number: int) -> str:
    return "1 point" if number == 1 else f"{number} points"


def rank_name(number: int) -> str:
    """`9`, `Queen`: a duel's card, numbered 1 to 13."""
    return _RANK_NAMES.get(RANKS[number - 1], str(number))


def score(total: Total) -> str:
    """`17`, `17 (soft)`, `24 (bust)`."""
    if total.bust:
        return f"{total.value} (bust)"
    if total.soft:
        return f"{total.value} (soft)"
    return str(total.value)


def totals(view: SolitaireView) -> str:
    """The running totals, rows then columns."""
    scores = [_result(hand) if hand.is_full else score(hand.total) for hand in view.hands]
    return f"Rows: {', '.join(scores[: len(LAYOUT)])}\nColumns: {', '.join(scores[len(LAYOUT) :])}"


def hand_points(view: SolitaireView) -> str:
    """Each finished hand's total and points, one to a line."""
    lines = []
    for hand in view.hands:
        unit = "pt" if hand.points == 1 else "pts"
        lines.append(f"{hand.name + ':':<9} {_result(hand):<9} {hand.points:>2} {unit}")
    return "\n".join(lines)


def _result(hand: Hand) -> str:
    if hand.is_blackjack:
        return "Blackjack"
    return score(hand.total) if hand.total.bust else str(hand.total.value)


def against_mark(score: int) -> str:
    if score > MARK:
        return f"{score - MARK} above the mark of {MARK}"
    if score < MARK:
        return f"{MARK - score} short of the mark of {MARK}"
    return f"level with the mark of {MARK}"


def against_par(score: int, par: int) -> str:
    if score > par:
        return f"Par {par}. You beat the coach by {score - par}!"
    if score == par:
        return f"Par {par}. You matched the coach!"
    return f"Par {par}. The coach scored {par - score} more on the same cards."


def optional_rules(rules: Rules) -> list[str]:
    """The rules that differ from Classic."""
    phrases = {
        "aces count 1 or 11": rules.soft_aces,
        "two cards to start": rules.two_cards,
        "first card face up": rules.face_up,
    }
    return [phrase for phrase, on in phrases.items() if on]
