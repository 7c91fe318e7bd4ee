"""A place's settings for the daily, and an admin's changes to them."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY
from bot.core.problems import Problem
from bot.core.store import places
from bot.db.database import Transaction
from bot.db.tables.places import guilds
from bot.features.daily.model import DailyPlace


def get(tx: Transaction, place_id: int, *, hold: bool = False) -> DailyPlace:
    if (row := places.row_of(tx, place_id, hold=hold)) is None:
        return DailyPlace(place_id)
    return DailyPlace(
        **vars(places.read(row)),
        wants_daily_card=row.wants_daily_card,
        recap_channel_id=row.recap_channel_id,
        post_hour=row.post_hour,
        recap_day=row.recap_day,
        recap_problem=Problem(row.recap_problem) if row.recap_problem else None,
        posts_since=row.posts_since,
    )


def save(tx: Transaction, place: DailyPlace) -> DailyPlace:
    places.change(
        tx,
        place.id,
        wants_daily_card=place.wants_daily_card,
        recap_channel_id=place.recap_channel_id,
        post_hour=place.post_hour,
        recap_day=place.recap_day,
        recap_problem=place.recap_problem.value if place.recap_problem else None,
        posts_since=place.posts_since,
    )
    return place


def with_channel(place: DailyPlace, channel_id: int | None, now: int) -> DailyPlace:
    """A post that was off starts afresh. One that lost its channel still owes its podiums."""
    if channel_id is None:
        return replace(place, recap_channel_id=None, recap_problem=None)
    today = place.calendar.day_at(now)
    if place.recap_channel_id is None and place.recap_problem is None:
        place = replace(place, recap_day=max(today - 2 * DAY, place.recap_day or date.min))
    return replace(place, recap_channel_id=channel_id, recap_problem=None, posts_since=today)


def excuse_days_off(tx: Transaction, off_since: int, now: int) -> None:
    """The daily is back on. No streak needs the days on which it was off."""
    for row in tx.execute(guilds.select()).all():
        place = places.read(row)
        first, today = place.calendar.day_at(off_since), place.calendar.day_at(now)
        missed = {first + number * DAY for number in range((today - first).days)}
        calendar = replace(place.calendar, short_days=place.calendar.short_days | missed)
        places.save(tx, replace(place, calendar=calendar))
