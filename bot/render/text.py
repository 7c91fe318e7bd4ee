"""The solitaire board as plain text."""

from collections.abc import Callable

from bot.engine import Card, SolitaireView
from bot.engine.board import DISCARDS, LAYOUT, Hand
from bot.render import words


def grid(view: SolitaireView, paint: Callable[[Card, str], str] = lambda _, text: text) -> str:
    """The grid and the discards. `paint` may colour a card after it is padded."""

    def cell(slot: int | None, width: int = 3) -> str:
        card = view.at(slot) if slot else None
        text = str(card or slot or "N/A").rjust(width)
        return paint(card, text) if card else text

    rows = ["  ".join(map(cell, row)) for row in LAYOUT]
    return "\n".join([*rows, "", "Discards: " + "  ".join(cell(slot, 0) for slot in DISCARDS)])


def totals(view: SolitaireView) -> str:
    """The running totals, rows then columns."""
    scores = [_result(hand) if hand.is_full else words.score(hand.total) for hand in view.hands]
    return f"Rows: {', '.join(scores[: len(LAYOUT)])}\nColumns: {', '.join(scores[len(LAYOUT) :])}"


def points(view: SolitaireView) -> str:
    """Each finished hand's total and points, one to a line."""
    return "\n".join(
        f"{hand.name + ':':<9} {_result(hand):<9} {hand.points:>2} pt{'s' * (hand.points != 1)}"
        for hand in view.hands
    )


def _result(hand: Hand) -> str:
    if hand.is_blackjack:
        return "Blackjack"
    return words.score(hand.total) if hand.total.bust else str(hand.total.value)


def description(view: SolitaireView) -> str:
    """The whole board in sentences, as a picture's alt text."""

    def cells(slots: tuple[int, ...] | range) -> str:
        return ", ".join(str(view.at(slot) or f"slot {slot} free") for slot in slots)

    if view.card:
        parts = [f"Card to place: {words.card_name(view.card)}."]
    else:
        parts = [f"Finished board: {words.count(view.score, 'point')}."]
    for number, hand in enumerate(view.hands):
        held = f"{cells(hand.slots)}; " if number < len(LAYOUT) else ""
        state = (
            f"{_result(hand)}, {words.count(hand.points, 'point')}"
            if view.is_over
            else f"total {words.score(hand.total)}"
        )
        parts.append(f"{hand.name}: {held}{state}.")
    parts.append(f"Discards: {cells(DISCARDS)}.")
    if view.last_slot:
        parts.append(f"Last move: {words.slot_name(view.last_slot)}.")
    return " ".join(parts)
