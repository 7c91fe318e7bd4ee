"""What a card does to a hand, as far as anyone can see and count."""

from dataclasses import dataclass

from bot.coach.positions import unseen_in
from bot.engine import SolitaireView
from bot.engine.board import BLACKJACK, Hand, points_for
from bot.engine.totals import LIMIT, Total, total_of


@dataclass(frozen=True)
class Effect:
    """A hand once the card is in one of its slots."""

    slot: int
    number: int  # The hand's index in a view's hands.
    hand: Hand
    unseen: int  # How many cards there are still to see.
    making_21: int  # Of those, how many would make 21 if they came next in this hand,
    busting: int  # and how many would bust it.
    busts: bool  # The card busts a hand that was not bust.

    @property
    def free(self) -> int:
        return len(self.hand.slots) - self.hand.filled

    @property
    def most_points(self) -> int:
        """What 21 is worth in this hand."""
        return points_for(Total(LIMIT), len(self.hand.slots))

    @property
    def can_be_blackjack(self) -> bool:
        return self.most_points == BLACKJACK

    @property
    def finishes_21(self) -> bool:
        return self.hand.is_full and self.hand.total.value == LIMIT


def effects(view: SolitaireView, slot: int) -> list[Effect]:
    """On the slot's row and then its column. A discard has none."""
    assert view.card
    unseen: list[int] = unseen_in(view).tolist()
    found = []
    for number, before in enumerate(view.hands):
        if slot in before.slots:
            held = [card.value for card in (*map(view.at, before.slots), view.card) if card]
            hand = Hand(before.name, before.slots, len(held), total_of(held))
            totals = [(total_of([*held, value]), count) for value, count in enumerate(unseen, 1)]
            making_21 = sum(count for total, count in totals if total.value == LIMIT)
            busting = sum(count for total, count in totals if total.bust)
            busts = hand.total.bust and not before.total.bust
            found.append(Effect(slot, number, hand, sum(unseen), making_21, busting, busts))
    return found


def blackjack_slots(view: SolitaireView) -> list[int]:
    """The free slots in which the card makes a blackjack."""
    outer = [slot for hand in view.hands if len(hand.slots) == 2 for slot in hand.slots]
    return [s for s in outer if s in view.legal_slots and effects(view, s)[-1].hand.is_blackjack]
