"""What the day's post says of the day before, and when that falls due."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY, month_of
from bot.core.games import fresh_id
from bot.core.owed import Later
from bot.core.parts import UPCOMING, parts_of
from bot.core.store import owed
from bot.db.database import Transaction, lock
from bot.features.daily import form, leaders, rankings, reminders, seasons
from bot.features.daily import places as daily_places
from bot.features.daily import post_store as store
from bot.features.daily import store as deals
from bot.features.daily.model import DAILY_POST, DailyPlace
from bot.features.daily.post_model import DailyPost, Recap, day_owed, due_at, is_resting
from bot.features.records.model import Entry
from bot.language import language_for

_PODIUM = 3


def schedule(tx: Transaction, place_id: int, now: int) -> Later | None:
    """If the day's post is due, store it, so that it gets posted. Says when to look again."""
    place = daily_places.get(tx, place_id, hold=True)
    if after_the_call := leaders.waits_until(tx, place, now):
        return Later(after_the_call)
    lock(tx, place.id)
    while day := day_owed(place, now):
        reminders.drop_idle(tx, place.id, day)
        place = daily_places.save(tx, replace(place, recap_day=day))
        if place.recap_channel_id and _is_worth_a_post(tx, place, day, now):
            new = DailyPost(fresh_id(now), place.id, day + DAY, place.recap_channel_id)
            post = store.add_with_recap(tx, new)
            owed.add(tx, DAILY_POST, post.id, place.id, now)
            break  # One at a time, so that those after an outage come in order.
    due = due_at(place)
    return Later(due) if due else None


def _is_worth_a_post(tx: Transaction, place: DailyPlace, day: date, now: int) -> bool:
    """Today's post comes unless it rests. One that was missed must have a result to tell of."""
    if _season_ended_by(tx, place, day, now):
        return True
    if day + DAY < place.calendar.day_at(now):
        return bool(rankings.of_days(tx, place.id, day, day, range(1, 2), None).entries)
    return not is_resting(place, deals.last_day_played(tx, place.id), day + DAY)


def recap_of(tx: Transaction, place: DailyPlace, day: date, now: int) -> Recap:
    """It is worked out afresh for each edit, so a late finish corrects it."""
    lang = language_for(place.locale or "en")
    lines = parts_of(tx).of(UPCOMING) if day + DAY == place.calendar.day_at(now) else []
    return Recap(
        day=day,
        podium=rankings.of_days(tx, place.id, day, day, range(1, _PODIUM + 1), None),
        best_form=form.of_day(tx, place.id, day),
        season=_season_ended_by(tx, place, day, now),
        upcoming=[line(tx, place, now, lang) for line in lines],
    )


def _season_ended_by(tx: Transaction, place: DailyPlace, day: date, now: int) -> list[Entry]:
    """Its podium, if the day was a month's last and the month has a champion."""
    if month_of(day + DAY) == month_of(day):
        return []
    seasons.close_due(tx, place, now)
    podium = seasons.podium(tx, place.id, month_of(day)).entries
    return podium if podium and podium[0].rank == 1 else []
