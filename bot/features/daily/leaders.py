"""Whom the daily roll call asks for, and when. A month waits for its last roll call to close."""

from bot.core.calendar import DAY, month_of
from bot.core.owed import HOUR
from bot.core.places import Place
from bot.core.store import owed, places
from bot.db.database import Transaction
from bot.features.daily import rankings
from bot.features.daily import season_store as store
from bot.features.daily.model import ROLL_CALL
from bot.features.daily.season_model import standings

_TIME_TO_CALL = 5  # Seconds.
_TOP = 10
_SPREAD = 5 * HOUR  # Less than the shortest day.
_LONGEST_WAIT = 24 * HOUR


def next_call(place: Place, now: int) -> int:
    """A month's last call is as it ends. Others are spread out, so that servers take turns."""
    today = place.calendar.day_at(now)
    for day in today, today + DAY:
        is_last = month_of(day + DAY) != month_of(day)
        moment = place.calendar.end_of(day) - (0 if is_last else place.id % _SPREAD)
        if moment > now:
            break
    return moment


def owe_call(tx: Transaction, place: Place, now: int) -> None:
    owed.add(tx, ROLL_CALL, place.id, place.id, next_call(place, now))


def to_ask_for(tx: Transaction, place_id: int, now: int) -> tuple[list[int], int]:
    """The top ten of the oldest month that is still open, and when the next call is."""
    month = store.oldest_open(tx, place_id)
    table = standings(rankings.deals_of_month(tx, place_id, month).values()) if month else []
    top = [row.user_id for number, row in enumerate(table) if number < _TOP or row.rank == 1]
    return top, next_call(places.get(tx, place_id), now)


def waits_until(tx: Transaction, place: Place, now: int) -> int | None:
    """When to look again, if a month has ended whose last roll call is still to be made."""
    month = store.oldest_open(tx, place.id)
    if month is None or not place.calendar.has_closed(month, now):
        return None
    call = owed.get(tx, ROLL_CALL, place.id)
    if call is None or call.due_at is None:
        return None
    is_failing = call.failing_since is not None and now - call.failing_since < _LONGEST_WAIT
    return max(call.due_at, now) + _TIME_TO_CALL if is_failing or call.due_at <= now else None
