"""Setting a server's game night, and opening it once each week."""

from dataclasses import replace

from bot.model.denials import Denied, Why
from bot.model.ids import fresh_id
from bot.model.nights import Night, NightChanges
from bot.model.places import SettingsSnapshot
from bot.service import parties, settings
from bot.storage import nights, places
from bot.storage.database import Transaction
from bot.visit import Visit


def planned(tx: Transaction, visit: Visit, changes: NightChanges) -> Night:
    """The night as it would be after these changes."""
    settings.check_manager(visit)
    old = nights.get(tx, visit.place_id)
    if changes.weekday is not None and changes.time is not None:
        where = visit.place_id, visit.channel_id
        night = Night(*where, changes.weekday, changes.time, parties.DEALS, parties.MINUTES)
    elif old:
        night = old
    else:
        raise Denied(Why.NIGHT_NEEDS_DAY_AND_TIME)
    night = replace(night, **{k: v for k, v in vars(changes).items() if v is not None})
    is_at_same_time = old and (old.weekday, old.time) == (night.weekday, night.time)
    # A lobby that was refused is opened again, if there is still time.
    last_day = old.last_day if old and is_at_same_time and not old.problem else None
    return replace(night, last_day=last_day, problem=None)


def change(tx: Transaction, visit: Visit, changes: NightChanges) -> SettingsSnapshot:
    place = places.get(tx, visit.place_id, hold=True)
    nights.save(tx, planned(tx, visit, changes))
    return settings.snapshot(tx, place, visit.now)


def switch_off(tx: Transaction, visit: Visit) -> SettingsSnapshot:
    settings.check_manager(visit)
    place = places.get(tx, visit.place_id, hold=True)
    nights.delete(tx, place.id)
    return settings.snapshot(tx, place, visit.now)


def due_times(tx: Transaction, now: int) -> dict[int, int]:
    """When each server's next lobby opens."""
    return {
        night.place_id: night.next_opening(calendar.zone, now)
        for night, calendar in nights.everywhere(tx)
    }


def open_lobby(tx: Transaction, place_id: int, now: int) -> int | None:
    """Open the lobby that is due, for one caller only, and return its party's id."""
    zone = places.get(tx, place_id, hold=True).calendar.zone
    night = nights.get(tx, place_id)
    if night is None or night.next_opening(zone, now) > now:
        return None
    day, party_id = night.next_day(zone, now), fresh_id(now)
    nights.save(tx, replace(night, last_day=day, problem=None))
    parties.open_night(tx, party_id, night, night.start_on(day, zone), now)
    return party_id
