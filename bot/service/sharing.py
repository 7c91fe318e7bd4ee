"""Posting a daily result. The request's id is its claim, so a double press posts once."""

from dataclasses import replace

from bot.model.denials import Denied, Why
from bot.model.solitaires import Board, Mode, Status
from bot.service import solitaire
from bot.storage import solitaires
from bot.storage.database import Transaction
from bot.visit import Visit


def claim(tx: Transaction, visit: Visit, game_id: int) -> tuple[Board, bool]:
    """The game, whose `shared_by` names the one request that may post; and if this call set it."""
    board = solitaire.load(tx, visit, game_id)
    game = board.game
    if game.mode is not Mode.DAILY or game.status is not Status.FINISHED:
        raise Denied(Why.NOT_FINISHED)
    if game.shared_by is not None:
        return board, False
    if visit.is_muted:
        raise Denied(Why.MUTED)
    game = solitaires.save(tx, replace(game, shared_by=visit.request_id))
    return replace(board, game=game), True


def release(tx: Transaction, visit: Visit, game_id: int) -> None:
    """The card could not be posted, so Share works again."""
    board = solitaire.load_completed(tx, visit, game_id)
    solitaires.save(tx, replace(board.game, shared_by=None))
