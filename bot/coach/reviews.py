"""Judging a finished game. The coach is still shown one view at a time."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import fmean

from bot.coach.effects import effects
from bot.coach.puzzles import puzzle_at
from bot.coach.reasons import Kind, Reason, explain
from bot.coach.search import best_slot, expected_scores
from bot.engine import Deck, Solitaire, SolitaireView

MARGIN = 0.5  # A smaller cost may be the coach's own error; docs/coach.md measures that.
PUZZLES_PER_GAME = 2


@dataclass(frozen=True)
class Move:
    """One choice beside the coach's, with the final score to expect after it."""

    number: int
    view: SolitaireView
    slot: int
    best: int
    expected: float
    cost: float
    gain: float = 0  # Over a slot picked at random.


@dataclass(frozen=True)
class Review:
    moves: tuple[Move, ...]
    score: int

    @property
    def given_away(self) -> float:
        """The expected points lost by choices, whatever the cards then did."""
        return sum(move.cost for move in self.moves)

    @property
    def best_move(self) -> Move:
        """Of the moves that were no mistake, the one where the choice mattered most."""
        return max(self.moves, key=lambda move: (move.cost <= MARGIN, move.gain))

    @property
    def mistakes(self) -> list[Move]:
        """The moves that clearly cost points, costliest first."""
        return sorted((m for m in self.moves if m.cost > MARGIN), key=lambda move: -move.cost)


@dataclass(frozen=True)
class Correction:
    """The two slots that the answer to a mistake compares, and what the worse one costs."""

    tried: int | None  # The player's second try, if they made one.
    better: int
    worse: int
    cost: float
    reason: Reason | None


@dataclass(frozen=True)
class Assessment:
    """What is worth storing about the choices in a game."""

    given_away: float
    worst_kind: Kind | None  # Of the costliest mistake.
    puzzle_moves: tuple[int, ...]  # Indexes into the game's moves, costliest first.


@lru_cache(maxsize=32)
def play(deck: Deck) -> Solitaire:
    """The coach's own game on a deal."""
    game = Solitaire(deck)
    while not game.is_over:
        game = game.place(best_slot(game.view()))
    return game


def par(deck: Deck) -> int:
    """What the coach scores on a deal."""
    return play(deck).score


@lru_cache(maxsize=16)
def review(game: Solitaire) -> Review:
    """Weigh each move of a game against the best one."""
    moves = []
    for turn, slot in enumerate(game.moves):
        view = Solitaire(game.deck, game.moves[:turn]).view()
        scores = expected_scores(view)
        best = next(iter(scores))
        cost, gain = scores[best] - scores[slot], scores[slot] - fmean(scores.values())
        moves.append(Move(turn + 1, view, slot, best, scores[slot], cost, gain))
    return Review(tuple(moves), game.score)


def correct(mistake: Move, tried: int | None = None) -> Correction:
    """Set a good second try against the slot played, and a poor one against the best."""
    scores = expected_scores(mistake.view)
    better, worse = mistake.best, mistake.slot
    if tried and scores[mistake.best] - scores[tried] <= MARGIN:
        better = tried
    elif tried:
        worse = tried
    cost = scores[mistake.best] - scores[worse]
    return Correction(tried, better, worse, cost, explain(mistake.view, better, worse))


def assess(game: Solitaire) -> Assessment:
    """Sum up a game's review, and pick the mistakes that would make fair puzzles."""
    reviewed = review(game)
    mistakes = reviewed.mistakes
    # A move that made 21 or a blackjack did not miss one, whatever more the coach would have tried.
    misses = (m for m in mistakes if not any(e.finishes_21 for e in effects(m.view, m.slot)))
    worst_kind = None
    if (worst := next(misses, None)) and (reason := explain(worst.view, worst.best, worst.slot)):
        worst_kind = reason.kind
    # A mistake costs more than any right answer does, so the slot played is always a wrong one.
    turns = (move.number - 1 for move in mistakes)
    fair = (turn for turn in turns if puzzle_at(Solitaire(game.deck, game.moves[:turn])))
    return Assessment(reviewed.given_away, worst_kind, tuple(islice(fair, PUZZLES_PER_GAME)))
