"""The duel: two players with secret hands take turns to Hit or Stand."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, Self

from bot.engine.cards import RANKS, value_of
from bot.engine.refusals import BadCard, GameOver, NotYourTurn, Refusal
from bot.engine.totals import Total, total_of

PLAYERS = (1, 2)
NUMBERS = range(1, len(RANKS) + 1)
Draw = Callable[[], int]


def other(player: int) -> int:
    """The opponent of player 1 or 2."""
    return 3 - player


def random_draws(rng: random.Random | None = None) -> Draw:
    """Independent draws from 1 to 13, by `rng` or else by the operating system."""
    source = rng or random.SystemRandom()
    return lambda: source.choice(NUMBERS)


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"


class Ending(StrEnum):
    BUST = "bust"
    SHOWDOWN = "showdown"
    FORFEIT = "forfeit"


@dataclass(frozen=True)
class Rules:
    """The three optional rules. Classic has none of them and Casino has all."""

    soft_aces: bool = False
    two_cards: bool = False
    face_up: bool = False

    CLASSIC: ClassVar["Rules"]
    CASINO: ClassVar["Rules"]

    def total(self, cards: tuple[int, ...]) -> Total:
        """What cards numbered 1 to 13 add up to under these rules."""
        return total_of([value_of(card) for card in cards], soft_aces=self.soft_aces)


Rules.CLASSIC = Rules()
Rules.CASINO = Rules(soft_aces=True, two_cards=True, face_up=True)


@dataclass(frozen=True)
class Outcome:
    """How a duel ended. A draw has no winner."""

    winner: int | None
    ending: Ending


@dataclass(frozen=True)
class DuelView:
    """What `player` (or, for None, a spectator) may know. A secret card is None."""

    rules: Rules
    player: int | None
    hands: tuple[tuple[int | None, ...], ...]
    actions: tuple[Action, ...]
    turn: int | None
    outcome: Outcome | None

    def hand(self, player: int) -> tuple[int | None, ...]:
        return self.hands[player - 1]

    def actions_of(self, player: int) -> tuple[Action, ...]:
        return self.actions[player - 1 :: 2]

    def total(self, player: int) -> Total:
        """The total of those of a player's cards that this view can see."""
        return self.rules.total(tuple(card for card in self.hand(player) if card))


@dataclass(frozen=True)
class Duel:
    """A duel between players 1 and 2. Begin one with `Duel.deal`."""

    rules: Rules = Rules.CLASSIC
    hands: tuple[tuple[int, ...], ...] = field(default=((), ()), repr=False)
    actions: tuple[Action, ...] = ()
    forfeited_by: int | None = None

    @classmethod
    def deal(cls, rules: Rules, draw: Draw) -> Self:
        """A new duel. Opening cards, if the rules have any, go round one at a time."""
        opening = tuple(_checked(draw()) for _ in range(4 if rules.two_cards else 0))
        return cls(rules, (opening[0::2], opening[1::2]))

    def play(self, player: int, action: Action, draw: Draw) -> "Duel":
        """The duel after a move. `draw` is called only for a legal Hit."""
        if self.is_over:
            raise GameOver
        if player != self.turn:
            raise NotYourTurn(f"It is Player {self.turn}'s turn.")
        hands = list(self.hands)
        if Action(action) is Action.HIT:
            hands[player - 1] += (_checked(draw()),)
        return replace(self, hands=tuple(hands), actions=(*self.actions, Action(action)))

    def forfeit(self, player: int) -> "Duel":
        """The duel after a player gives up, on either turn."""
        if self.is_over:
            raise GameOver
        return replace(self, forfeited_by=_seated(player))

    def total(self, player: int) -> Total:
        return self.rules.total(self.hands[_seated(player) - 1])

    @cached_property
    def outcome(self) -> Outcome | None:
        if self.forfeited_by:
            return Outcome(other(self.forfeited_by), Ending.FORFEIT)
        first, second = map(self.total, PLAYERS)
        if first.bust or second.bust:
            return Outcome(2 if first.bust else 1, Ending.BUST)
        if self.actions[-2:] != (Action.STAND, Action.STAND):
            return None
        if first.value == second.value:
            return Outcome(None, Ending.SHOWDOWN)
        return Outcome(1 if first.value > second.value else 2, Ending.SHOWDOWN)

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def turn(self) -> int | None:
        return None if self.is_over else len(self.actions) % 2 + 1

    def view(self, player: int | None = None) -> DuelView:
        """What a player, or with no player the public, may know."""
        face_up = int(self.rules.face_up)
        hands = tuple(
            hand
            if self.is_over or owner == player
            else hand[:face_up] + (None,) * len(hand[face_up:])
            for owner, hand in zip(PLAYERS, self.hands, strict=True)
        )
        return DuelView(self.rules, player, hands, self.actions, self.turn, self.outcome)


def _checked(number: int) -> int:
    if number not in NUMBERS:
        raise BadCard(f"A draw is a number from 1 to {NUMBERS[-1]}.")
    return number


def _seated(player: int) -> int:
    if player not in PLAYERS:
        raise Refusal("A duel has players 1 and 2 only.")
    return player
