"""The solitaire board in sentences, for alt text and for screen readers."""

from collections.abc import Iterable

from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, ROWS, Hand
from bot.language import Language
from bot.render.names import capitalised, card_name, hand_name, points_name, total_name
from bot.render.progress import is_complete, unseen


def description(lang: Language, view: SolitaireView) -> str:
    """The whole board within the length of an alt text, so only the rows list their cards."""
    parts = []
    if view.card:
        parts.append(lang.say("Card to place: {card}.", card=card_name(lang, view.card)))
    elif is_complete(view):
        parts.append(lang.say("Finished board: {points}.", points=points_name(lang, view.score)))
    for number, hand in enumerate(view.hands):
        facts = [_result(lang, hand) if is_complete(view) else _total(lang, hand)]
        if number < len(ROWS):
            facts.insert(0, _cells(view, hand.slots))
        parts.append(_line(hand_name(lang, number), facts))
    parts.append(_line(lang.say("Discards"), [_cells(view, DISCARDS)]))
    return " ".join([*parts, *_last_move(lang, view), *still_unseen(lang, view)])


def in_lines(lang: Language, view: SolitaireView) -> tuple[list[str], list[str], str]:
    """The rows, the columns and the discards, with cards in bold and free slots in brackets."""

    def cells(slots: Iterable[int]) -> str:
        return " ".join(f"**{card}**" if (card := view.at(slot)) else f"[{slot}]" for slot in slots)

    def outcome(hand: Hand) -> str:
        if is_complete(view):
            return f" = {hand.total.value} · **+{hand.points}**"
        return f" = {_total_name(lang, hand)}" if hand.filled else ""

    hands = [
        f"{capitalised(hand_name(lang, number))}: {cells(hand.slots)}{outcome(hand)}"
        for number, hand in enumerate(view.hands)
    ]
    discards = f"{lang.say('Discards')}: {cells(DISCARDS)}"
    return hands[: len(ROWS)], hands[len(ROWS) :], discards


def _line(name: str, facts: list[str]) -> str:
    return f"{capitalised(name)}: {'; '.join(facts)}."


def _cells(view: SolitaireView, slots: Iterable[int]) -> str:
    return ", ".join(str(view.at(slot) or f"[{slot}]") for slot in slots)


def _total(lang: Language, hand: Hand) -> str:
    return lang.say("total {total}", total=_total_name(lang, hand))


def _total_name(lang: Language, hand: Hand) -> str:
    is_final = hand.is_full and not hand.total.bust
    return str(hand.total.value) if is_final else total_name(lang, hand.total)


def still_unseen(lang: Language, view: SolitaireView) -> list[str]:
    if not view.card:
        return []
    tens, aces = unseen(view)
    return [
        lang.say(
            "Still unseen: {tens}, {aces}",
            # Translators: cards that count ten, so jacks, queens and kings too.
            tens=lang.plural("{count} ten", "{count} tens", tens),
            aces=lang.plural("{count} ace", "{count} aces", aces),
        )
    ]


def _result(lang: Language, hand: Hand) -> str:
    made = lang.say("Blackjack") if hand.is_blackjack else _total_name(lang, hand)
    return f"{made}, {points_name(lang, hand.points)}"


def _last_move(lang: Language, view: SolitaireView) -> list[str]:
    if view.last_slot is None:
        return []
    card, slot = view.at(view.last_slot), lang.say("slot {number}", number=view.last_slot)
    return [lang.say("Last move: {card} to {slot}.", card=card, slot=slot)]
