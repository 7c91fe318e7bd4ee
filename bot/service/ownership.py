"""The check that keeps bystanders off a solitaire board."""

from dataclasses import replace

from bot.model.denials import Denied, Why
from bot.model.people import Member
from bot.model.solitaires import Board
from bot.storage import solitaires
from bot.storage.database import Transaction
from bot.visit import Visit


def own_board(tx: Transaction, visit: Visit, game_id: int) -> Board:
    """Load and hold a game, if it is the member's own."""
    board = solitaires.get(tx, game_id)
    if board is None:
        raise Denied(Why.NO_SUCH_GAME)
    if board.game.user_id != visit.user_id:
        raise Denied(Why.NOT_YOUR_GAME)
    return replace(board, owner=Member.of(visit))
