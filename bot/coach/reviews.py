"""Judging a finished game. The coach is still shown one view at a time."""

from dataclasses import dataclass

from bot.coach.search import best_slot, expected_scores
from bot.engine import Deck, Solitaire, SolitaireView

MARGIN = 0.5  # A smaller cost may be the coach's own error; docs/coach.md measures that.


@dataclass(frozen=True)
class Move:
    """One choice beside the coach's, with the final score to expect after it."""

    number: int
    view: SolitaireView
    slot: int
    best: int
    expected: float
    cost: float


@dataclass(frozen=True)
class Review:
    moves: tuple[Move, ...]
    score: int

    @property
    def given_away(self) -> float:
        """The expected points lost by choices, whatever the cards then did."""
        return sum(move.cost for move in self.moves)

    @property
    def mistakes(self) -> list[Move]:
        """The moves that clearly cost points, costliest first."""
        return sorted((m for m in self.moves if m.cost > MARGIN), key=lambda move: -move.cost)


def play(deck: Deck) -> Solitaire:
    """The coach's own game on a deal."""
    game = Solitaire(deck)
    while not game.is_over:
        game = game.place(best_slot(game.view()))
    return game


def par(deck: Deck) -> int:
    """What the coach scores on a deal."""
    return play(deck).score


def review(game: Solitaire) -> Review:
    """Weigh each move of a game against the best one."""
    moves = []
    for turn, slot in enumerate(game.moves):
        view = Solitaire(game.deck, game.moves[:turn]).view()
        scores = expected_scores(view)
        best = next(iter(scores))
        moves.append(Move(turn + 1, view, slot, best, scores[slot], scores[best] - scores[slot]))
    return Review(tuple(moves), game.score)
