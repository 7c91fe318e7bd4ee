"""Remind me: a member's own switch to be mentioned in each recap."""

from bot.model.denials import Denied, Why
from bot.model.recaps import MOST_REMINDED
from bot.storage import places, reminders
from bot.storage.database import Transaction
from bot.visit import Visit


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
