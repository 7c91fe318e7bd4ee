"""A duel's hands, from the first to the one that decides it.

A *seat* is a player's place for the whole duel. The engine's Player 1 is whoever starts the hand.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.engine import Action, Duel, DuelView, Rules
from bot.engine.duel import NUMBERS, PLAYERS, Draw, other

SAFE_BELOW = 12  # No card can bust a lower total.


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    HIT_TO_12 = "twelve"  # A Hit that asks for the next ones too.


@dataclass(frozen=True)
class Hand:
    """One game of the engine's, asked about by seat."""

    state: Duel
    starter: int = 1
    moves: tuple[Move, ...] = ()

    def player(self, seat: int) -> int:
        """The engine's number for a seat. It also turns that number back into the seat."""
        return seat if self.starter == 1 else other(seat)

    @property
    def turn(self) -> int | None:
        return self.player(self.state.turn) if self.state.turn else None

    @property
    def winner(self) -> int | None:
        outcome = self.state.outcome
        return self.player(outcome.winner) if outcome and outcome.winner else None

    @property
    def was_played_out(self) -> bool:
        return self.state.is_over and not self.state.forfeited_by

    def view(self, seat: int | None = None) -> DuelView:
        return self.state.view(self.player(seat) if seat else None)

    def total(self, seat: int) -> int:
        return self.state.total(self.player(seat)).value

    def moves_of(self, seat: int) -> tuple[Move, ...]:
        return self.moves[self.player(seat) - 1 :: 2]

    def can_hit_to_12(self, seat: int) -> bool:
        return self.total(seat) < SAFE_BELOW

    def is_hitting_to_12(self, seat: int) -> bool:
        return self.moves_of(seat)[-1:] == (Move.HIT_TO_12,) and self.can_hit_to_12(seat)

    def bust_chance(self, seat: int) -> float:
        held = self.state.hands[self.player(seat) - 1]
        return sum(self.state.rules.total((*held, card)).bust for card in NUMBERS) / len(NUMBERS)

    def play(self, move: Move, draw: Draw) -> Self:
        action = Action.STAND if move == Move.STAND else Action.HIT
        state = self.state.play(self.state.turn or 1, action, draw)
        return replace(self, state=state, moves=(*self.moves, move))


@dataclass(frozen=True)
class Match:
    """Hands until a seat has won `first_to` of them. At 1 it is one hand, even if that is drawn."""

    first_to: int
    hands: tuple[Hand, ...]

    @classmethod
    def deal(cls, rules: Rules, first_to: int, draw: Draw) -> Self:
        return cls(first_to, (Hand(Duel.deal(rules, draw)),))

    @property
    def hand(self) -> Hand:
        """The one in play, or the last."""
        return self.hands[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for hand in self.hands for move in hand.moves)

    @property
    def movers(self) -> list[int]:
        """The seat that made each move."""
        return [hand.player(n % 2 + 1) for hand in self.hands for n in range(len(hand.moves))]

    @property
    def is_over(self) -> bool:
        """If so, the last hand's winner has won it."""
        return self.hand.state.is_over

    @property
    def just_played(self) -> dict[int, Hand]:
        """The hands whose results are news, by number: the last, until both seats have moved again.

        If its first move ended it, the other seat has yet to see the one before it too.
        """
        *ended, current = self.hands
        if not ended or len(current.moves) >= len(PLAYERS):
            return {}
        news = 2 if len(ended[-1].moves) == 1 and not current.moves else 1
        return dict(list(enumerate(ended, 1))[-news:])

    def won(self, seat: int) -> int:
        return sum(hand.winner == seat and hand.was_played_out for hand in self.hands)

    @property
    def came_back_from(self) -> tuple[int, int] | None:
        """The winner's hands and the loser's, when the winner was furthest behind."""
        winner, scores = self.hand.winner, []
        if winner is None or not self.hand.was_played_out:
            return None
        for count in range(1, len(self.hands)):
            so_far = replace(self, hands=self.hands[:count])
            scores.append((so_far.won(winner), so_far.won(other(winner))))
        behind = [(own, theirs) for own, theirs in scores if own < theirs]
        return max(behind, key=lambda score: (score[1] - score[0], score[1]), default=None)

    def has_match_point(self, seat: int) -> bool:
        return self.won(seat) == self.first_to - 1

    def play(self, move: Move, draw: Draw) -> Self:
        """The move of whoever is to play. If it ends a hand but not the match, deal the next."""
        hand = self.hand.play(move, draw)
        match = replace(self, hands=(*self.hands[:-1], hand))
        if not hand.state.is_over or self.first_to in (1, *map(match.won, PLAYERS)):
            return match
        following = Hand(Duel.deal(hand.state.rules, draw), other(hand.starter))
        return replace(match, hands=(*match.hands, following))

    def forfeit(self, seat: int) -> Self:
        given_up = replace(self.hand, state=self.hand.state.forfeit(self.hand.player(seat)))
        return replace(self, hands=(*self.hands[:-1], given_up))
