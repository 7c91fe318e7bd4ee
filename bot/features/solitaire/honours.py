"""What is worth marking about a finished game.

A mark that compares a game with earlier ones is stored as the game ends, so it never changes.
"""

from enum import Enum, auto

from bot.features.solitaire.model import SolitaireGame


class Honour(Enum):
    """The rarest comes first."""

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


def all_of(game: SolitaireGame) -> list[Honour]:
    """With those that depend on its player's earlier games."""
    if game.hinted or game.score is None or not game.status.was_played_out:
        return []
    earned = {
        Honour.FIRST_WIN: game.is_first_win,
        Honour.PERSONAL_BEST: game.is_best,
    }
    return [honour for honour, is_earned in earned.items() if is_earned] + of_game(game)
