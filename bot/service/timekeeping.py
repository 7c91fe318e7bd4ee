"""The sweep's view of every game that has a moment to keep or an unshown revision."""

from collections.abc import Collection

from bot.model.timers import Timer
from bot.storage import timers, tokens
from bot.storage.database import Transaction


def watched(tx: Transaction, now: int) -> list[Timer]:
    timers.take_over_clocks(tx)
    tokens.drop_expired(tx, now)
    return timers.watched(tx, now)


def tick(tx: Transaction, running: Collection[Timer], shown: Collection[Timer], now: int) -> None:
    timers.tick(tx, running, now)
    timers.note_shown(tx, shown)


def next_due(tx: Transaction, now: int) -> int | None:
    """When a timer next falls due, or the last token can be deleted."""
    moments = timers.next_due(tx, now), tokens.last_expiry(tx)
    return min((moment for moment in moments if moment), default=None)
