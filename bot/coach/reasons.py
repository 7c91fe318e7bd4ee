"""Why one slot beats another.

Playing both out on the same shuffles shows which hands matter. The reason is then the plainest
thing that can be seen or counted in one of them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto

import numpy as np

from bot.coach.effects import Effect, blackjack_slots, effects
from bot.coach.playouts import hand_points
from bot.coach.positions import Ints, Positions, unseen_in
from bot.coach.search import discard_worth, expected_scores
from bot.engine import SolitaireView
from bot.engine.board import DISCARDS

CLEAR_LOSS = 0.2  # A smaller difference in a hand's points may be the luck of the shuffles.
CLEAR_SHARE = 0.12  # The same for how often something happens.
_FEW_CARDS = 4  # All of one rank.


class Kind(StrEnum):
    """What the worse slot does wrong. The values are stored, so they never change."""

    BUST = "bust"
    BLACKJACK = "blackjack"
    TWENTY_ONE = "twentyone"
    TOTAL = "total"
    DISCARD = "discard"


class Fact(IntEnum):
    """What a reason says, from the plainest to what only the coach's play shows."""

    AT_ONCE = auto()  # What the slots make at once is reason enough.
    SECOND_BLACKJACK = auto()  # The better slot starts one, and another that was on can wait.
    FINISHES = auto()  # The better slot finishes a hand below 21.
    CLOSES = auto()  # The worse slot does.
    SETS_UP = auto()  # With one slot left: the cards that would make 21, after the better slot,
    SECURES = auto()  # or that none would bust it;
    ENDANGERS = auto()  # the cards that would bust it, after the worse slot,
    SPOILS = auto()  # or how few would make 21.
    HARMLESS = auto()  # The better slot is in a hand that is bust already.
    SAVES_DISCARD = auto()
    BUILDS = auto()  # The coach does better from the total that the better slot makes,
    WEAKENS = auto()  # or worse from the one that the worse slot makes.
    SHARES_HAND = auto()  # Both slots are in the hand, and it needs the worse one left free.
    SPARES = auto()  # The hand does better without the card.
    BUSTS_ANYWHERE = auto()  # The better slot is a discard, and any other would bust a hand,
    FITS_NOWHERE = auto()  # or is just worse.
    UNCLEAR = auto()  # No one hand explains the difference.
    AS_GOOD = auto()  # No slot is clearly worse,
    ONLY_SLOT = auto()  # or there is no other.


@dataclass(frozen=True)
class Made:
    """What a slot makes at once, which a player can see and a reason must not pass over."""

    slot: int
    on_21: tuple[Effect, ...]  # The row comes before the column.
    busted: tuple[Effect, ...]

    @property
    def points(self) -> int:
        return sum(effect.most_points for effect in self.on_21)

    def looks_better_than(self, other: "Made") -> bool:
        return (self.points, -len(self.busted)) > (other.points, -len(other.busted))


@dataclass(frozen=True)
class Reason:
    """What the slots make at once, and then a fact about `slot` and about one hand if any."""

    fact: Fact
    kind: Kind | None  # None if no kind of mistake describes it.
    slot: int  # The better or the worse one.
    effect: Effect | None = None
    made: tuple[Made, ...] = ()
    preferred: int | None = None  # The better slot, where what is made at once speaks against it.


def explain(view: SolitaireView, better: int, worse: int) -> Reason | None:
    """The main reason that one free slot beats another, or None if it does not."""
    scores = expected_scores(view)
    if scores[better] <= scores[worse]:
        return None
    ours, theirs = _made(view, better), _made(view, worse)
    if ours.points > theirs.points:
        reason = Reason(Fact.AT_ONCE, _missing_21(ours.on_21[-1]), better, ours.on_21[-1])
    else:
        compared = _compare(view, better, worse)
        if not ours.looks_better_than(theirs):  # Both bust a hand, so that alone explains nothing.
            compared = {one: loss for one, loss in compared.items() if one.fact is not Fact.AT_ONCE}
        found = _saved_discard(view, better, worse) or _plainest(compared)
        reason = found or Reason(Fact.UNCLEAR, None, better)
    return _admitting(view, reason, better, [worse])


def commend(view: SolitaireView, slot: int, rival: int | None) -> Reason:
    """Why a slot is good. The `rival`, if any is clearly worse, is not shown to the player."""
    grid = [free for free in view.legal_slots if free not in DISCARDS]
    passed_over = []
    if on_21 := _made(view, slot).on_21:
        reason = Reason(Fact.AT_ONCE, None, slot, on_21[-1])
    elif rival is None:
        reason = Reason(Fact.AS_GOOD if view.legal_slots[1:] else Fact.ONLY_SLOT, None, slot)
    elif slot in DISCARDS:
        is_forced = all(_made(view, free).busted for free in grid)
        reason = Reason(Fact.BUSTS_ANYWHERE if is_forced else Fact.FITS_NOWHERE, None, slot)
        passed_over = [free for free in expected_scores(view) if _made(view, free).on_21][:1]
    else:
        reason = _merits_of(view, slot, rival)
    return _admitting(view, reason, slot, passed_over)


def _merits_of(view: SolitaireView, slot: int, rival: int) -> Reason:
    found = _compare(view, slot, rival)
    own = {reason: loss for reason, loss in found.items() if reason.slot == slot}
    reason = _plainest(own) or _harmless(view, slot) or _saved_discard(view, slot, rival)
    if reason is None and (harm := _plainest(found)) and harm.fact is not Fact.SHARES_HAND:
        reason = replace(harm, fact=Fact.SPARES, slot=slot)
    return reason or Reason(Fact.UNCLEAR, None, slot)


def _admitting(view: SolitaireView, reason: Reason, better: int, others: Iterable[int]) -> Reason:
    """Add what these slots make at once, and a blackjack that none of them makes."""
    slots, blackjacks = [*others, better], blackjack_slots(view)
    if blackjacks and not set(blackjacks) & set(slots):
        slots.insert(-1, blackjacks[0])
    *theirs, ours = (_made(view, slot) for slot in slots)
    made = tuple(one for one in (*theirs, ours) if one.on_21 or one.busted)
    is_odd = any(one.looks_better_than(ours) for one in theirs or [Made(0, (), ())])
    if is_odd and blackjacks and (second := _second_blackjack(view, better)):
        reason = replace(reason, fact=Fact.SECOND_BLACKJACK, slot=better, effect=second)
    if not is_odd or reason.fact in (Fact.AS_GOOD, Fact.ONLY_SLOT):
        return replace(reason, made=made)
    return replace(reason, made=made, preferred=better)


def _second_blackjack(view: SolitaireView, slot: int) -> Effect | None:
    """The outer column that the slot starts, if a card like this one is still to come."""
    assert view.card
    if slot in DISCARDS or not unseen_in(view)[view.card.value - 1]:
        return None
    column = effects(view, slot)[-1]
    return column if column.can_be_blackjack and column.free and column.making_21 else None


def _made(view: SolitaireView, slot: int) -> Made:
    found = effects(view, slot)
    on_21 = tuple(effect for effect in found if effect.finishes_21)
    return Made(slot, on_21, tuple(effect for effect in found if effect.busts))


def _saved_discard(view: SolitaireView, better: int, worse: int) -> Reason | None:
    if worse not in DISCARDS:
        return None
    scores = expected_scores(view)
    if discard_worth(view, better) < max((scores[better] - scores[worse]) / 2, CLEAR_LOSS):
        return None
    return Reason(Fact.SAVES_DISCARD, Kind.DISCARD, better)


def _harmless(view: SolitaireView, slot: int) -> Reason | None:
    for effect in effects(view, slot):
        if view.hands[effect.number].total.bust:
            return Reason(Fact.HARMLESS, Kind.BUST, slot, effect)
    return None


def _plainest(found: dict[Reason, float]) -> Reason | None:
    """Of the reasons that weigh at least half as much as the weightiest."""
    weighty = [reason for reason, loss in found.items() if loss >= max(found.values()) / 2]
    return min(weighty, key=lambda reason: (reason.fact, -found[reason]), default=None)


def _compare(view: SolitaireView, better: int, worse: int) -> dict[Reason, float]:
    """A reason for each hand of the two slots that clearly loses by the worse, with that loss."""
    with_better, with_worse = (
        hand_points(Positions.after_playing(view, slot), unseen_in(view)).T
        for slot in (better, worse)
    )
    found = {}
    for effect in *effects(view, better), *effects(view, worse):
        good, bad = with_better[effect.number], with_worse[effect.number]
        loss = float(np.mean(good - bad))
        if loss < CLEAR_LOSS or effect.finishes_21:  # A 21 is told before anything is compared.
            continue
        kind = _kind(effect, good, bad)
        if {better, worse} <= set(effect.hand.slots):
            reason = Reason(Fact.SHARES_HAND, kind, worse, replace(effect, slot=worse))
        elif effect.slot == better:
            reason = Reason(_merit(effect, kind), kind, better, effect)
        elif effect.busts:
            reason = Reason(Fact.AT_ONCE, Kind.BUST, worse, effect)
        elif effect.hand.total.bust:
            continue
        else:
            reason = Reason(_fault(effect, kind), kind, worse, effect)
        found[reason] = loss
    return found


def _kind(effect: Effect, better: Ints, worse: Ints) -> Kind:
    """The greatest difference between one hand's final points after each slot."""
    more_busts = np.mean(worse == 0) - np.mean(better == 0)
    fewer_21s = np.mean(better == effect.most_points) - np.mean(worse == effect.most_points)
    if max(more_busts, fewer_21s) < CLEAR_SHARE:
        return Kind.TOTAL
    return Kind.BUST if more_busts >= fewer_21s else _missing_21(effect)


def _missing_21(effect: Effect) -> Kind:
    return Kind.BLACKJACK if effect.can_be_blackjack else Kind.TWENTY_ONE


def _merit(effect: Effect, kind: Kind) -> Fact:
    if effect.free == 0:
        return Fact.FINISHES
    if effect.free == 1 and kind is _missing_21(effect):
        return Fact.SETS_UP
    if effect.free == 1 and kind is Kind.BUST and not effect.busting:
        return Fact.SECURES
    return Fact.BUILDS


def _fault(effect: Effect, kind: Kind) -> Fact:
    if effect.free == 0:
        return Fact.CLOSES
    if effect.free == 1 and kind is Kind.BUST:
        return Fact.ENDANGERS
    if effect.free == 1 and kind is _missing_21(effect) and effect.making_21 <= _FEW_CARDS:
        return Fact.SPOILS
    return Fact.WEAKENS
