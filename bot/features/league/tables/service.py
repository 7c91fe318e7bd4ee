"""Leaderboards, from stored results alone."""

from datetime import date

from bot.core.calendar import DAY, month_after, month_of
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.places import Place
from bot.core.store import people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.features.league.daily import service as daily
from bot.features.league.season import service as seasons
from bot.features.league.season.model import standings
from bot.features.league.season.store import oldest_open, open_from
from bot.features.league.tables import store
from bot.features.league.tables.model import PAGE, Entry, Leaderboard, Period, Ranking, Season


def leaderboard(
    tx: Transaction,
    visit: Visit,
    period: Period,
    page: int = 0,
    private: bool | None = None,
    month: date | None = None,
) -> Leaderboard:
    """A page of a ranking; the first page if there is no longer such a page."""
    if visit.place_id == BOT_DM:
        raise Denied(Denial.NEEDS_COMPANY)
    place = places.get(tx, visit.place_id)
    today = place.calendar.day_at(visit.now)
    month = min(month or today, month_of(today))
    if month < month_of(today):
        seasons.close_due(tx, place, visit.now)
    positions = range(page * PAGE + 1, (page + 1) * PAGE + 1)
    ranking = _ranking(tx, visit, period, positions, today, month)
    if page and not any(entry.position in positions for entry in ranking.entries):
        return leaderboard(tx, visit, period, 0, private, month)
    is_past = period is Period.YESTERDAY or (period is Period.MONTH and month < month_of(today))
    is_listed = any(entry.member.id == visit.user_id for entry in ranking.entries)
    is_private = place.answers_privately(visit, private)
    return Leaderboard(
        period=period,
        page=page,
        ranking=store.with_namesakes(tx, place.id, ranking),
        asker=Member.of(visit),
        can_join=not is_past and not is_listed and _can_join(tx, visit, place, period),
        is_private=is_private,
        locale=locale_for(visit, place, is_private),
        season=_season(tx, place, month, visit.now) if period is Period.MONTH else None,
    )


def _ranking(
    tx: Transaction, visit: Visit, period: Period, positions: range, today: date, month: date
) -> Ranking:
    place_id, user_id = visit.place_id, visit.user_id
    if period is Period.DUELS:
        return store.of_duels(tx, place_id, positions, user_id)
    if period is Period.NIGHTS:
        return store.of_nights(tx, place_id, positions, user_id)
    if period is Period.ALL_TIME:
        return store.of_all_time(tx, place_id, positions, user_id)
    if period is Period.MONTH:
        if month < month_of(today) and month < open_from(tx, place_id):
            return store.of_closed_season(tx, place_id, month, positions, user_id)
        return _open_season(tx, place_id, month, positions, user_id)
    first, last = {
        Period.TODAY: (today, today),
        Period.YESTERDAY: (today - DAY, today - DAY),
        Period.WEEK: (today - today.weekday() * DAY, today),
    }[period]
    return store.of_days(tx, place_id, first, last, positions, user_id)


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


def _can_join(tx: Transaction, visit: Visit, place: Place, period: Period) -> bool:
    if visit.user_id in people.unranked_ids(tx, place.id):
        return False
    if period in (Period.DUELS, Period.NIGHTS):
        return True
    return daily.has_try_left(tx, place, visit.user_id, visit.now)


def locale_for(visit: Visit, place: Place, is_private: bool) -> str:
    if is_private:
        return visit.locale
    return place.locale or visit.locale
