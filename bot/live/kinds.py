"""What the mechanism must know of one kind of shared game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from bot.service import Transaction
from bot.service.reach import Advance, Move, S
from bot.transport.screen import Update


@dataclass(frozen=True)
class GameKind(Generic[S]):
    # (tx, game id, now, proof): hold the game, and apply what the time has brought about.
    advance: Advance[S]
    # (tx, game id, channel id, message id): store where its public message is.
    move: Move
    # (tx, game id, whether the channel is gone): undo a new game that could not be posted.
    discard: Callable[[Transaction, int, bool], object]
    screens: Callable[[S], Update]
    # Told of each snapshot once its screens are on their way.
    after: Callable[[S], None] = lambda snapshot: None
