"""The daily recap. A claim runs out, so a recap that was not posted is claimed again."""

from dataclasses import replace
from datetime import date

from bot.model.calendar import DAY, month_of
from bot.model.places import Place
from bot.model.problems import Problem
from bot.model.rankings import FIRST_PAGE, Entry
from bot.model.recaps import Recap, day_owed, due_at
from bot.model.streaks import streak
from bot.service import seasons
from bot.storage import deals, nights, people, places, rankings, reminders
from bot.storage.database import Transaction

_CLAIM_SECONDS = 90  # Discord knows a repeated post by its nonce for a few minutes.
_AFTER_A_REFUSAL = 3600
_REMINDER_LAPSES_AFTER = 7 * DAY  # Without play.


def due_times(tx: Transaction, now: int) -> dict[int, int]:
    """When each server's next recap is due."""
    return {place.id: due for place in places.with_recap(tx) if (due := due_at(place))}


def claim(tx: Transaction, place_id: int, now: int) -> Recap | None:
    """The next recap that is due, for one caller only. A day with nothing to say is passed over."""
    place = places.get(tx, place_id, hold=True)
    while day := day_owed(place, now):
        reminders.drop_idle(tx, place.id, day - _REMINDER_LAPSES_AFTER)
        recap = _recap_of(tx, place, day, now)
        retry_at = now + _CLAIM_SECONDS if recap else None
        place = places.save(tx, replace(place, recap_day=day, recap_retry_at=retry_at))
        if recap:
            return recap
    return None


def _recap_of(tx: Transaction, place: Place, day: date, now: int) -> Recap | None:
    assert place.recap_channel_id
    calendar = place.calendar
    podium = rankings.of_days(tx, place.id, day, day, FIRST_PAGE, None)
    season = _season_ended_by(tx, place, day, now)
    if not podium.entries and not season:
        return None
    night = nights.get(tx, place.id)
    has_night = night and night.problem is not Problem.CHANNEL_GONE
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
        next_night=night.next_start(calendar.zone, now) if night and has_night else None,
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


def note_posted(tx: Transaction, recap: Recap) -> None:
    place = places.get(tx, recap.place_id, hold=True)
    if place.recap_day == recap.day:
        places.save(tx, replace(place, recap_retry_at=None, recap_problem=None))


def note_refused(tx: Transaction, recap: Recap, problem: Problem, now: int) -> None:
    """The recap stays owed, so a new channel gets it too."""
    place = places.get(tx, recap.place_id, hold=True)
    if place.recap_channel_id != recap.channel_id:
        return
    if problem is Problem.CHANNEL_GONE:
        place = replace(place, recap_channel_id=None)
    places.save(tx, replace(place, recap_retry_at=now + _AFTER_A_REFUSAL, recap_problem=problem))
