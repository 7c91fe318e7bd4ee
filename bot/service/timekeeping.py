"""The sweep's view of every game that has a deadline or an unshown revision."""

from collections.abc import Collection

from bot.model.clocks import Clock
from bot.storage import clocks
from bot.storage.database import Transaction


def watched(tx: Transaction, now: int) -> list[Clock]:
    return clocks.watched(tx, now)


def tick(tx: Transaction, running: Collection[Clock], shown: Collection[Clock], now: int) -> None:
    clocks.tick(tx, [clock.game_id for clock in running], now)
    clocks.note_shown(tx, shown)


def adopt_old_duels(tx: Transaction) -> None:
    clocks.adopt_duels(tx)
