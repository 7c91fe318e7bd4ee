"""Remind me: a member's own switch to be mentioned in each recap."""

from datetime import date

from bot.model.calendar import DAY
from bot.model.denials import Denied, Why
from bot.model.recaps import MOST_REMINDED
from bot.storage import places, reminders
from bot.storage.database import Transaction
from bot.visit import Visit

_LAPSES_AFTER = 7 * DAY


def switch_on(tx: Transaction, visit: Visit) -> None:
    place = places.get(tx, visit.place_id, hold=True)
    if place.recap_channel_id is None:
        raise Denied(Why.NO_RECAP)
    others = set(reminders.in_place(tx, place.id)) - {visit.user_id}
    if len(others) >= MOST_REMINDED:
        raise Denied(Why.REMINDERS_FULL)
    reminders.add(tx, place.id, visit.user_id, place.calendar.day_at(visit.now))


def switch_off(tx: Transaction, visit: Visit) -> None:
    reminders.remove(tx, visit.place_id, visit.user_id)


def asking(tx: Transaction, place_id: int) -> list[int]:
    return reminders.in_place(tx, place_id)


def lapse(tx: Transaction, place_id: int, day: date) -> None:
    """Switch it off for those who did not play in the week that this day ended."""
    reminders.drop_idle(tx, place_id, day - _LAPSES_AFTER)
