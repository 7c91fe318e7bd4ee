"""What the day's post says of the day before, and when that falls due."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY, month_of
from bot.core.games import fresh_id
from bot.core.owed import Later
from bot.core.parts import UPCOMING, parts_of
from bot.core.store import owed, people
from bot.db.database import Transaction, lock
from bot.features.daily import leaders, rankings, reminders, seasons
from bot.features.daily import places as daily_places
from bot.features.daily import post_store as store
from bot.features.daily import store as deals
from bot.features.daily.model import DAILY_POST, DailyPlace, streak
from bot.features.daily.post_model import Climb, DailyPost, Recap, day_owed, due_at, is_resting
from bot.features.daily.season_model import standings
from bot.features.records.model import FIRST_PAGE, Entry
from bot.features.solitaire import store as solitaires
from bot.language import language_for

_REMINDER_LAPSES_AFTER = 7 * DAY  # Without play.
_PODIUM = 3


def schedule(tx: Transaction, place_id: int, now: int) -> Later | None:
    """If the day's post is due, store it, so that it gets posted. Says when to look again."""
    place = daily_places.get(tx, place_id, hold=True)
    if after_the_call := leaders.waits_until(tx, place, now):
        return Later(after_the_call)
    lock(tx, place.id)
    while day := day_owed(place, now):
        reminders.drop_idle(tx, place.id, day - _REMINDER_LAPSES_AFTER)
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
    short_days = place.calendar.short_days
    ranking = rankings.of_days(tx, place.id, day, day, FIRST_PAGE, None)
    recap = Recap(
        day=day,
        podium=replace(ranking, entries=[e for e in ranking.entries if e.rank <= _PODIUM]),
        par=rankings.par_on(tx, place.id, day),
        streak=streak(deals.days_played(tx, place.id, day), day, short_days).current,
        season=_season_ended_by(tx, place, day, now),
        upcoming=[
            line(tx, place, now, language_for(place.locale or "en"))
            for line in parts_of(tx).of(UPCOMING)
        ],
    )
    if ranking.entries:
        winner_id = ranking.entries[0].member.id
        won = solitaires.dailies_since(tx, place.id, winner_id, day).get(day)
        days = streak(deals.days_finished(tx, place.id, winner_id), day, short_days).current
        recap = replace(recap, best_board=won.game.view if won else None, best_streak=days)
    if ranking.entries and month_of(day + DAY) == month_of(day):
        recap = _with_month(tx, place.id, recap)
    named = [entry.member for entry in (*recap.podium.entries, *recap.season, *recap.leaders)]
    named += [recap.climb.member] if recap.climb else []
    return replace(recap, namesakes=[*named, *people.namesakes(tx, place.id, named)])


def _with_month(tx: Transaction, place_id: int, recap: Recap) -> Recap:
    """Who led the month after that day, and who had gained the most places by it."""
    played = rankings.deals_of_month(tx, place_id, month_of(recap.day))
    before = standings(deal for day, deal in played.items() if day < recap.day)
    after = standings(deal for day, deal in played.items() if day <= recap.day)
    if not before:  # The month's table is that day's podium.
        return recap
    was = {placing.user_id: placing.rank for placing in before}
    risen = max(after, key=lambda placing: was.get(placing.user_id, 0) - placing.rank)
    first = [placing for placing in after[:_PODIUM] if placing.rank == 1]
    named = people.named(tx, place_id, {placing.user_id for placing in (risen, *first)})
    gain = was.get(risen.user_id, 0) - risen.rank
    return replace(
        recap,
        leaders=[Entry(1, 1, named[placing.user_id], placing.points) for placing in first],
        climb=Climb(named[risen.user_id], risen.rank, gain) if gain > 0 else None,
    )


def _season_ended_by(tx: Transaction, place: DailyPlace, day: date, now: int) -> list[Entry]:
    """Its podium, if the day was a month's last and the month has a champion."""
    if month_of(day + DAY) == month_of(day):
        return []
    seasons.close_due(tx, place, now)
    podium = seasons.podium(tx, place.id, month_of(day)).entries
    return podium if podium and podium[0].rank == 1 else []
