"""The solitaire board in sentences, for alt text and for screen readers."""

from collections.abc import Iterable

from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, ROWS, Hand
from bot.language import Language
from bot.render.names import capitalised, card_name, hand_name, points_name, slot_name, total_name


def description(lang: Language, view: SolitaireView) -> str:
    """The whole board within the length of an alt text, so only the rows list their cards."""
    if view.card:
        parts = [lang.say("Card to place: {card}.", card=card_name(lang, view.card))]
    else:
        parts = [lang.say("Finished board: {points}.", points=points_name(lang, view.score))]
    for number, hand in enumerate(view.hands):
        facts = [_result(lang, hand) if view.is_over else _total(lang, hand)]
        if number < len(ROWS):
            facts.insert(0, _cells(view, hand.slots))
        parts.append(_line(hand_name(lang, number), facts))
    parts.append(_line(lang.say("Discards"), [_cells(view, DISCARDS)]))
    return " ".join(parts + _last_move(lang, view))


def hands(lang: Language, view: SolitaireView) -> str:
    """A line for each hand with its cards, total and free slots; the discards; the last move."""
    lines = []
    for number, hand in enumerate(view.hands):
        state = _result(lang, hand) if view.is_over else _total(lang, hand)
        facts = [_cards(lang, view, hand.slots), state, *_free(lang, view, hand.slots)]
        lines.append(_line(hand_name(lang, number), facts))
    facts = [_cards(lang, view, DISCARDS), *_free(lang, view, DISCARDS)]
    lines.append(_line(lang.say("Discards"), facts))
    return "\n".join(lines + _last_move(lang, view))


def _line(name: str, facts: list[str]) -> str:
    return f"{capitalised(name)}: {'; '.join(facts)}."


def _cells(view: SolitaireView, slots: Iterable[int]) -> str:
    return ", ".join(str(view.at(slot) or f"[{slot}]") for slot in slots)


def _cards(lang: Language, view: SolitaireView, slots: Iterable[int]) -> str:
    cards = [str(card) for slot in slots if (card := view.at(slot))]
    return ", ".join(cards) or lang.say("no cards")


def _free(lang: Language, view: SolitaireView, slots: Iterable[int]) -> list[str]:
    free = [str(slot) for slot in slots if not view.at(slot)]
    if view.is_over or not free:
        return []
    listed = ", ".join(free)
    return [lang.plural("free slot {slots}", "free slots {slots}", len(free), slots=listed)]


def _total(lang: Language, hand: Hand) -> str:
    is_settled = hand.is_full and not hand.total.bust
    total = str(hand.total.value) if is_settled else total_name(lang, hand.total)
    return lang.say("total {total}", total=total)


def _result(lang: Language, hand: Hand) -> str:
    made = lang.say("Blackjack") if hand.is_blackjack else _total(lang, hand)
    return f"{made}, {points_name(lang, hand.points)}"


def _last_move(lang: Language, view: SolitaireView) -> list[str]:
    if view.last_slot is None:
        return []
    card, slot = view.at(view.last_slot), slot_name(lang, view.last_slot)
    return [lang.say("Last move: {card} to {slot}.", card=card, slot=slot)]
