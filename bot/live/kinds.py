"""What the mechanism must know of one kind of shared game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.model.owed import Proof
from bot.model.shared import Snapshot
from bot.storage.database import Transaction
from bot.transport.screen import Update

S = TypeVar("S", bound=Snapshot)


@dataclass(frozen=True)
class GameKind(Generic[S]):
    # (tx, game id, now, proof): hold the game, and apply what the time has brought about.
    advance: Callable[[Transaction, int, int, Proof | None], S | None]
    # (tx, game id, channel id, message id): store where its public message is.
    move: Callable[[Transaction, int, int, int], None]
    # (tx, game id): undo a new game that could not be posted.
    discard: Callable[[Transaction, int], None]
    screens: Callable[[S], Update]
    # Told of each snapshot once its screens are on their way.
    after: Callable[[S], None] = lambda snapshot: None
