"""The daily deal's tables in /leaderboard."""

from datetime import date

from bot.core.calendar import DAY, month_after, month_of
from bot.core.places import Place
from bot.core.store import people
from bot.db.database import Transaction
from bot.features.daily import rankings as store
from bot.features.daily import seasons
from bot.features.daily.season_model import BEST_DAYS, MOST, standings
from bot.features.daily.season_store import oldest_open, open_from
from bot.features.daily.service import has_try_left
from bot.features.records.model import Asked, Entry, Period, Points, Ranking, Season, Sheet, Table
from bot.features.records.tables import could_join
from bot.language import Language, translatable
from bot.render.names import capitalised


def today_table(tx: Transaction, asked: Asked) -> Sheet:
    today = asked.place.calendar.day_at(asked.visit.now)
    ranking = _of_days(tx, asked, today, today)
    return Sheet(asked.lang.say("Today's deal"), ranking, _how_to_join(tx, asked, ranking))


def yesterday_table(tx: Transaction, asked: Asked) -> Sheet:
    day = asked.place.calendar.day_at(asked.visit.now) - DAY
    return Sheet(asked.lang.say("Yesterday's deal"), _of_days(tx, asked, day, day))


def week_table(tx: Transaction, asked: Asked) -> Sheet:
    today = asked.place.calendar.day_at(asked.visit.now)
    ranking = _of_days(tx, asked, today - today.weekday() * DAY, today)
    for_asker = _how_to_join(tx, asked, ranking) or _deals_played(asked, ranking)
    return Sheet(
        asked.lang.say("Daily deals this week"), ranking, for_asker, _added_up(asked, ranking)
    )


def all_time_table(tx: Transaction, asked: Asked) -> Sheet:
    ranking = store.of_all_time(tx, asked.place.id, asked.positions, asked.visit.user_id)
    for_asker = _how_to_join(tx, asked, ranking) or _deals_played(asked, ranking)
    return Sheet(
        asked.lang.say("Daily deals, all time"), ranking, for_asker, _added_up(asked, ranking)
    )


def month_table(tx: Transaction, asked: Asked) -> Sheet:
    place, now, lang = asked.place, asked.visit.now, asked.lang
    this_month = month_of(place.calendar.day_at(now))
    month = min(asked.month or this_month, this_month)
    if month < this_month:
        seasons.close_due(tx, place, now)
    is_stored = month < this_month and month < open_from(tx, place.id)
    read = store.of_closed_season if is_stored else _open_season
    ranking = read(tx, place.id, month, asked.positions, asked.visit.user_id)
    how_to_join = _how_to_join(tx, asked, ranking) if month == this_month else ""
    season = _season(tx, place, month, now)
    legend = season_legend(lang, season, ranking)
    title = capitalised(lang.month(month))
    return Sheet(title, ranking, how_to_join or _deals_played(asked, ranking), [legend], season)


def season_legend(lang: Language, season: Season, ranking: Ranking) -> str:
    if season.is_closed:
        has_crown = any(entry.rank == 1 for entry in ranking.entries)
        return lang.say("Final results · 👑 champion") if has_crown else lang.say("Final results")
    return lang.say(
        "Month points: up to {most} a deal, by your place among its players and par. "
        "Your best {days} days count.",
        most=MOST,
        days=BEST_DAYS,
    )


def _added_up(asked: Asked, ranking: Ranking) -> list[str]:
    return [asked.lang.say("Scores, added up")] if ranking.entries else []


def _of_days(tx: Transaction, asked: Asked, first: date, last: date) -> Ranking:
    return store.of_days(tx, asked.place.id, first, last, asked.positions, asked.visit.user_id)


def _how_to_join(tx: Transaction, asked: Asked, ranking: Ranking) -> str:
    visit = asked.visit
    if could_join(tx, asked, ranking) and has_try_left(tx, asked.place, visit.user_id, visit.now):
        return asked.lang.say("Finish today's `/daily` to join it.")
    return ""


def _deals_played(asked: Asked, ranking: Ranking) -> str:
    own = next((e.result for e in ranking.entries if e.member.id == asked.visit.user_id), None)
    if not isinstance(own, Points):
        return ""
    return asked.lang.plural("You played {count} deal.", "You played {count} deals.", own.deals)


def _open_season(
    tx: Transaction, place_id: int, month: date, positions: range, user_id: int
) -> Ranking:
    table = standings(store.deals_of_month(tx, place_id, month).values())
    wanted = {
        position: placing
        for position, placing in enumerate(table, 1)
        if position in positions or placing.user_id == user_id
    }
    names = people.named(tx, place_id, [placing.user_id for placing in wanted.values()])
    entries = [
        Entry(position, rank, names[member_id], points)
        for position, (rank, member_id, points) in wanted.items()
    ]
    return Ranking(entries, len(table))


def _season(tx: Transaction, place: Place, month: date, now: int) -> Season:
    earlier = store.last_day_before(tx, place.id, month)
    is_current = month == month_of(place.calendar.day_at(now))
    return Season(
        month=month,
        is_closed=place.calendar.has_closed(month, now) and oldest_open(tx, place.id) != month,
        earlier=month_of(earlier) if earlier else None,
        later=None if is_current else month_after(month),
    )


DAILY_TABLES = [
    Table(Period.TODAY, translatable("Today"), today_table),
    Table(Period.YESTERDAY, translatable("Yesterday"), yesterday_table),
    Table(Period.WEEK, translatable("This week"), week_table),
    Table(Period.MONTH, translatable("Months and champions"), month_table),
    Table(Period.ALL_TIME, translatable("All time"), all_time_table),
]
