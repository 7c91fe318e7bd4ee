"""Why one slot beats another: play both out on the same shuffles and compare the nine hands."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from bot.coach.playouts import hand_points
from bot.coach.positions import Ints, Positions, unseen_in
from bot.coach.search import discard_worth, expected_scores
from bot.engine import SolitaireView
from bot.engine.board import BLACKJACK, DISCARDS, points_for
from bot.engine.totals import LIMIT, Total

CLEAR_LOSS = 0.2  # A smaller difference in a hand's points may be the luck of the shuffles.
CLEAR_SHARE = 0.12  # The same for how often something happens.
LOST_SHARE = 0.9  # A hand that busts this often has been given up.


class Kind(StrEnum):
    """What the worse slot does wrong. The values are stored, so they never change."""

    BUST = "bust"
    BLACKJACK = "blackjack"
    TWENTY_ONE = "twentyone"
    TOTAL = "total"
    DISCARD = "discard"


@dataclass(frozen=True)
class Reason:
    """One figure, measured after each of two slots. Hands are indexes into `view.hands`.

    The figure is how often `hand` busts, or makes a blackjack or 21. For TOTAL it is the hand's
    mean points. For DISCARD there is no hand, and it is what the discard in question is worth.
    """

    kind: Kind
    better: int
    worse: int
    hand: int | None
    with_better: float
    with_worse: float
    given_up: tuple[int, ...]  # The hands that the better slot busts, or all but dooms.


def explain(view: SolitaireView, better: int, worse: int) -> Reason | None:
    """The main reason that one free slot beats another, or None if it does not."""
    scores = expected_scores(view)
    cost = scores[better] - scores[worse]
    if cost <= 0:
        return None
    after_better = _play_out(view, better)
    given_up = _given_up(view, better, after_better)

    if worse in DISCARDS:
        worth = discard_worth(view, better)
        if worth >= max(cost / 2, CLEAR_LOSS):
            return Reason(Kind.DISCARD, better, worse, None, worth, 0.0, given_up)

    after_worse = _play_out(view, worse)
    losses = (after_better - after_worse).mean(axis=0)
    hand = int(losses.argmax())
    if losses[hand] < CLEAR_LOSS:
        return None
    size = len(view.hands[hand].slots)
    kind, with_better, with_worse = _compare(size, after_better[:, hand], after_worse[:, hand])
    return Reason(kind, better, worse, hand, with_better, with_worse, given_up)


def _play_out(view: SolitaireView, slot: int) -> Ints:
    return hand_points(Positions.after_playing(view, slot), unseen_in(view))


def _compare(size: int, better: Ints, worse: Ints) -> tuple[Kind, float, float]:
    """The plainest difference between one hand's points after each slot."""
    top = points_for(Total(LIMIT), size)
    more_busts = _share(worse, 0) - _share(better, 0)
    fewer_tops = _share(better, top) - _share(worse, top)
    if max(more_busts, fewer_tops) < CLEAR_SHARE:
        return Kind.TOTAL, float(better.mean()), float(worse.mean())
    if more_busts >= fewer_tops:
        return Kind.BUST, _share(better, 0), _share(worse, 0)
    kind = Kind.BLACKJACK if top == BLACKJACK else Kind.TWENTY_ONE
    return kind, _share(better, top), _share(worse, top)


def _given_up(view: SolitaireView, slot: int, points: Ints) -> tuple[int, ...]:
    return tuple(
        index
        for index, hand in enumerate(view.hands)
        if slot in hand.slots and not hand.total.bust and _share(points[:, index], 0) >= LOST_SHARE
    )


def _share(outcomes: Ints, points: int) -> float:
    return float(np.mean(outcomes == points))
