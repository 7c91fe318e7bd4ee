"""What is worth marking about a finished game.

A mark that compares a game with earlier ones is stored as the game ends, so it never changes.
"""

from enum import Enum, auto

from bot.features.solitaire.model import Board, SolitaireGame, Status

STREAKS = (7, 30, 100, 365)


class Honour(Enum):
    """The rarest comes first."""

    STREAK = auto()
    FIRST_WIN = auto()
    PERSONAL_BEST = auto()
    BEAT_THE_COACH = auto()
    NO_BUST = auto()
    TWO_BLACKJACKS = auto()


def of_game(game: SolitaireGame) -> list[Honour]:
    """Those that the game shows by itself. A hinted game earns none."""
    if game.hinted or game.score is None or not game.status.was_played_out:
        return []
    hands = game.view.hands
    earned = {
        Honour.BEAT_THE_COACH: game.par is not None and game.score > game.par,
        Honour.NO_BUST: not any(hand.total.bust for hand in hands),
        Honour.TWO_BLACKJACKS: sum(hand.is_blackjack for hand in hands) == 2,
    }
    return [honour for honour, is_earned in earned.items() if is_earned]


def of_board(board: Board) -> list[Honour]:
    """All of them, with those that depend on its player's earlier games."""
    game = board.game
    if game.hinted or game.score is None or not game.status.was_played_out:
        return []
    streak = board.standing.streak if board.standing else 0
    earned = {
        Honour.STREAK: game.status is Status.FINISHED and streak in STREAKS,
        Honour.FIRST_WIN: game.is_first_win,
        Honour.PERSONAL_BEST: game.is_best,
    }
    return [honour for honour, is_earned in earned.items() if is_earned] + of_game(game)
