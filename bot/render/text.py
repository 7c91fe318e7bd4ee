"""The solitaire board in sentences, for alt text and for screen readers."""

from collections.abc import Iterable

from bot.engine import SolitaireView
from bot.engine.board import DISCARDS, LAYOUT, ROWS, Hand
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
    return " ".join([*parts, *_last_move(lang, view), *_still_unseen(lang, view)])


def rows_with_totals(lang: Language, view: SolitaireView) -> str:
    """The grid and the discards for a fixed-width font, as narrow as a phone needs."""
    rows = [
        " ".join(str((view.at(slot) or slot) if slot else "N/A").rjust(3) for slot in slots)
        + f"={_short_total(hand)}".rjust(4)
        for slots, hand in zip(LAYOUT, view.hands, strict=False)
    ]
    discards = " ".join(str(view.at(slot) or slot) for slot in DISCARDS)
    return "\n".join([*rows, f"{lang.say('Discards')}: {discards}"])


def notes(lang: Language, view: SolitaireView) -> list[str]:
    """Short lines for under that grid: every hand's points, or else the columns and the news."""
    if is_complete(view):
        return [
            f"{capitalised(hand_name(lang, number))}: {_result(lang, hand)}"
            for number, hand in enumerate(view.hands)
        ]
    columns = [
        f"{capitalised(hand_name(lang, number))}: {_cells(view, hand.slots, ' ')} "
        f"= {_short_total(hand)}"
        for number, hand in enumerate(view.hands)
    ]
    return [*columns[len(ROWS) :], *_last_move(lang, view), *_still_unseen(lang, view)]


def _line(name: str, facts: list[str]) -> str:
    return f"{capitalised(name)}: {'; '.join(facts)}."


def _cells(view: SolitaireView, slots: Iterable[int], between: str = ", ") -> str:
    return between.join(str(view.at(slot) or f"[{slot}]") for slot in slots)


def _total(lang: Language, hand: Hand) -> str:
    return lang.say("total {total}", total=_total_name(lang, hand))


def _total_name(lang: Language, hand: Hand) -> str:
    is_settled = hand.is_full and not hand.total.bust
    return str(hand.total.value) if is_settled else total_name(lang, hand.total)


def _short_total(hand: Hand) -> str:
    """`16`, or `7/17` while an ace could still count either way."""
    total = hand.total
    return (
        f"{total.value - 10}/{total.value}" if total.soft and not hand.is_full else f"{total.value}"
    )


def _still_unseen(lang: Language, view: SolitaireView) -> list[str]:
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
