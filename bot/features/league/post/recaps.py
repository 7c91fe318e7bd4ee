"""The daily recap."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY, month_of
from bot.core.games import Post
from bot.core.owed import Later
from bot.core.places import Place
from bot.core.problems import Problem
from bot.core.store import people, places, posts
from bot.db.database import Transaction
from bot.features.contests.night import service as nights
from bot.features.league.daily import store as deals
from bot.features.league.post import reminders
from bot.features.league.post.model import Recap, day_owed, due_at
from bot.features.league.season import service as seasons
from bot.features.league.stats.model import streak
from bot.features.league.tables import store as rankings
from bot.features.league.tables.model import FIRST_PAGE, Entry

_REMINDER_LAPSES_AFTER = 7 * DAY  # Without play.


def next_recap(tx: Transaction, place_id: int, now: int) -> Recap | Later | None:
    """The recap that is due, or else when one will be. A day with nothing to say is passed over."""
    place = places.get(tx, place_id, hold=True)
    while day := day_owed(place, now):
        reminders.drop_idle(tx, place.id, day - _REMINDER_LAPSES_AFTER)
        if recap := _recap_of(tx, place, day, now):
            return recap
        place = places.save(tx, replace(place, recap_day=day))
    due = due_at(place)
    return Later(due) if due else None


def _recap_of(tx: Transaction, place: Place, day: date, now: int) -> Recap | None:
    assert place.recap_channel_id
    calendar = place.calendar
    podium = rankings.of_days(tx, place.id, day, day, FIRST_PAGE, None)
    season = _season_ended_by(tx, place, day, now)
    if not podium.entries and not season:
        return None
    is_latest = day == calendar.last_closed_day(now)  # Catching up reminds nobody twice.
    return Recap(
        place_id=place.id,
        channel_id=place.recap_channel_id,
        locale=place.locale or "en",
        day=day,
        podium=podium,
        par=rankings.par_on(tx, place.id, day),
        streak=streak(deals.days_played(tx, place.id, day), day, calendar.short_days).current,
        season=season,
        next_night=nights.next_start(tx, place, now),
        reminded=reminders.in_place(tx, place.id) if is_latest else [],
        namesakes=people.namesakes(tx, place.id, (e.member for e in (*podium.entries, *season))),
    )


def _season_ended_by(tx: Transaction, place: Place, day: date, now: int) -> list[Entry]:
    """Its podium, if the day was a month's last and the month has a champion."""
    if month_of(day + DAY) == month_of(day):
        return []
    seasons.close_due(tx, place, now)
    podium = seasons.podium(tx, place.id, month_of(day)).entries
    return podium if podium and podium[0].rank == 1 else []


def note_posted(tx: Transaction, recap: Recap, post: Post) -> None:
    place = places.get(tx, recap.place_id, hold=True)
    places.save(tx, replace(place, recap_day=max(recap.day, place.recap_day or recap.day)))
    posts.remove(tx, post)


def note_channel_gone(tx: Transaction, recap: Recap) -> None:
    """The recap stays unposted, so a new channel gets it."""
    place = places.get(tx, recap.place_id, hold=True)
    if place.recap_channel_id == recap.channel_id:
        places.save(tx, replace(place, recap_channel_id=None, recap_problem=Problem.CHANNEL_GONE))
