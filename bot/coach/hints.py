"""The best few moves, with a reason where the board gives one."""

from dataclasses import dataclass, replace

from bot.coach.search import expected_scores
from bot.engine import SolitaireView
from bot.engine.board import GRID, Hand
from bot.engine.totals import LIMIT, Total

_A_TEN_AWAY = (Total(11), Total(11, soft=True), Total(LIMIT, soft=True))


@dataclass(frozen=True)
class Suggestion:
    slot: int
    expected: float
    reason: str | None


def hint(view: SolitaireView) -> tuple[Suggestion, ...]:
    """The top three moves. The discard slots are all one move, so it is listed once."""
    scores = expected_scores(view)
    spare = [slot for slot in scores if slot not in GRID][1:]
    top = [slot for slot in scores if slot not in spare][:3]
    return tuple(Suggestion(slot, scores[slot], reason_for(view, slot)) for slot in top)


def reason_for(view: SolitaireView, slot: int) -> str | None:
    """Something plainly true of playing the card there, if anything stands out."""
    if slot not in GRID:
        cells = [cell for cell in view.legal_slots if cell in GRID]
        if all(any(hand.total.bust for hand in _changed(view, cell)) for cell in cells):
            return "every free cell would bust a hand"
        return None
    hands = _changed(view, slot)
    if any(hand.is_blackjack for hand in hands):
        return "completes a blackjack"
    if made := [hand.name.lower() for hand in hands if hand.is_full and hand.total.value == LIMIT]:
        return f"completes 21 in {' and '.join(made)}"
    for hand in hands:
        if hand.filled == len(hand.slots) - 1 and hand.total in _A_TEN_AWAY:
            return f"lets any ten finish {hand.name.lower()} on 21"
    return None


def _changed(view: SolitaireView, slot: int) -> list[Hand]:
    """The hands through a cell that are not yet bust, as they would be with the card in it."""
    after = replace(view, board=(*view.board[: slot - 1], view.card, *view.board[slot:]))
    pairs = zip(view.hands, after.hands, strict=True)
    return [new for old, new in pairs if slot in old.slots and not old.total.bust]
