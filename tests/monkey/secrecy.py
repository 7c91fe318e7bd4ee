"""What a message must not show, if the whole channel can read it."""

import re

from bot.features.duel.rule_sets import CLASSIC
from tests.monkey.members import ids_on, kind_of, numbers_of
from tests.support.messages import alt_texts_of, text_of

_ONLY_PRIVATE = ("party.place", "friends.place", "review.", "puzzle.pick", "history.", "forget.")
_CARD = re.compile(r"\b(10|[2-9AJQK])[SHDC]\b")
_ON_SHARED_CARDS = re.compile(
    r"Daily deal|A friend's challenge|challenges you|To beat:|[Ff]ace-off\b|Cup, against"
)


def shows_a_secret(message, rule_sets):
    """`rule_sets` has the rules of each stored duel, by id."""
    ids, text = ids_on(message), text_of(message["components"])
    kinds = {kind_of(custom_id) for custom_id in ids}
    if any(kind.startswith(_ONLY_PRIVATE) for kind in kinds):
        return True
    shows_cards = _CARD.search(" ".join([text, *alt_texts_of(message["components"])]))
    if shows_cards and (_ON_SHARED_CARDS.search(text) or "party.board" in kinds):
        return True
    if "face.play" in kinds:  # No score is shown until both have played.
        return bool(message["attachments"] or re.search(r"(\*\*|`) ?\d+|\d+ point", text))
    if "duel.hit" in kinds and "Dealer" not in text:
        [duel_id] = (numbers_of(i)[0] for i in ids if kind_of(i) == "duel.hit")
        # A forgotten member's duel is not stored, and a table at match point names no rules.
        is_classic = rule_sets.get(duel_id) is CLASSIC or "Classic" in text
        return _shows_a_hidden_card(message, face_up=0 if is_classic else 1)
    return False


def _shows_a_hidden_card(table, face_up):
    lines = text_of(table["components"]).splitlines()
    seen = (re.findall(r"`(\d+|[AJQK])`", line) for line in lines)
    # A picture's alt text is made from the same view as the picture, a sentence for each player.
    for alt in alt_texts_of(table["components"]):
        hands = re.findall(r": (.*?)\.(?: |$)", alt)
        if len(hands) != 2 or "total" in alt:
            return True
        for hand in hands:
            shown = [part for part in hand.split(";")[0].split(", ") if "card" not in part]
            if len(shown) > face_up:
                return True
    return any(len(cards) > face_up for cards in seen)
