"""Why one slot beats another.

Playing both out on the same shuffles shows which hands matter. The reason is then the plainest
thing that can be seen or counted in one of them.
"""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto

import numpy as np

from bot.coach.effects import Effect, effects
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

    MAKES_21 = auto()  # The better slot finishes a hand on 21,
    MAKES_TWO = auto()  # or both of its hands.
    BUSTS = auto()  # The worse slot busts a hand.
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


@dataclass(frozen=True)
class Reason:
    """A fact about `slot`, which is the better or the worse one, and about one hand if any."""

    fact: Fact
    kind: Kind
    slot: int
    effect: Effect | None = None
    both_make_21: bool = False  # So the fact is what else tells the slots apart.
    is_sacrifice: bool = False  # The better slot busts a hand.


def explain(view: SolitaireView, better: int, worse: int) -> Reason | None:
    """The main reason that one free slot beats another, or None if it does not or is unclear."""
    scores = expected_scores(view)
    if scores[better] <= scores[worse]:
        return None
    made = _made(view, better)
    if made and _points_made(view, better) > _points_made(view, worse):
        return _noting_a_bust(view, better, made)
    reason = _saved_discard(view, better, worse) or _plainest(_compare(view, better, worse))
    if made and reason:
        return replace(reason, both_make_21=True)
    return _noting_a_bust(view, better, made or reason)


def commend(view: SolitaireView, slot: int, rival: int) -> Reason | None:
    """Why a slot beats a rival that the player is not shown, so it is never spoken of."""
    if reason := _made(view, slot):
        return _noting_a_bust(view, slot, reason)
    if slot in DISCARDS:
        is_forced = all(_busts(view, free) for free in view.legal_slots if free not in DISCARDS)
        return Reason(Fact.BUSTS_ANYWHERE if is_forced else Fact.FITS_NOWHERE, Kind.BUST, slot)
    found = _compare(view, slot, rival)
    own = {reason: loss for reason, loss in found.items() if reason.slot == slot}
    reason = _plainest(own) or _harmless(view, slot) or _saved_discard(view, slot, rival)
    if reason is None and (harm := _plainest(found)) and harm.fact is not Fact.SHARES_HAND:
        reason = replace(harm, fact=Fact.SPARES, slot=slot)
    return _noting_a_bust(view, slot, reason)


def _made(view: SolitaireView, slot: int) -> Reason | None:
    made = [effect for effect in effects(view, slot) if effect.finishes_21]
    if not made:
        return None
    effect = made[-1]  # The column, which may be a blackjack.
    return Reason(Fact.MAKES_TWO if made[1:] else Fact.MAKES_21, _missing_21(effect), slot, effect)


def _points_made(view: SolitaireView, slot: int) -> int:
    return sum(effect.most_points for effect in effects(view, slot) if effect.finishes_21)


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


def _busts(view: SolitaireView, slot: int) -> bool:
    return any(
        effect.hand.total.bust and not view.hands[effect.number].total.bust
        for effect in effects(view, slot)
    )


def _noting_a_bust(view: SolitaireView, better: int, reason: Reason | None) -> Reason | None:
    return reason and replace(reason, is_sacrifice=_busts(view, better))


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
        elif effect.hand.total.bust:
            reason = Reason(Fact.BUSTS, Kind.BUST, worse, effect)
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
