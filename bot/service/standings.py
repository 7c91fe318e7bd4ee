"""Leaderboards and personal statistics, from stored results alone."""

from collections import Counter
from datetime import date

from bot.model.calendar import DAY, month_after, month_of
from bot.model.denials import Denied, Why
from bot.model.people import Member
from bot.model.places import Place
from bot.model.rankings import PAGE, Entry, Leaderboard, Period, Ranking, Season
from bot.model.seasons import standings
from bot.model.stats import Stats
from bot.service import daily, seasons
from bot.storage import people, places, puzzles, rankings, records
from bot.storage.database import Transaction
from bot.storage.seasons import open_from
from bot.visit import BOT_DM, Visit

_RECENT_GAMES = 20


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
        raise Denied(Why.NEEDS_COMPANY)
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
    is_private = place.is_private if private is None else private
    return Leaderboard(
        period=period,
        page=page,
        ranking=rankings.with_namesakes(tx, place.id, ranking),
        asker=Member.of(visit),
        can_join=not is_past and not is_listed and _can_join(tx, visit, place, period),
        is_private=is_private,
        locale=_locale(visit, place, is_private),
        season=_season(tx, place, month, visit.now) if period is Period.MONTH else None,
    )


def _ranking(
    tx: Transaction, visit: Visit, period: Period, positions: range, today: date, month: date
) -> Ranking:
    place_id, user_id = visit.place_id, visit.user_id
    if period is Period.DUELS:
        return rankings.of_duels(tx, place_id, positions, user_id)
    if period is Period.NIGHTS:
        return rankings.of_nights(tx, place_id, positions, user_id)
    if period is Period.ALL_TIME:
        return rankings.of_all_time(tx, place_id, positions, user_id)
    if period is Period.MONTH:
        if month < month_of(today) and month < open_from(tx, place_id):
            return rankings.of_closed_season(tx, place_id, month, positions, user_id)
        return _open_season(tx, place_id, month, positions, user_id)
    first, last = {
        Period.TODAY: (today, today),
        Period.YESTERDAY: (today - DAY, today - DAY),
        Period.WEEK: (today - today.weekday() * DAY, today),
    }[period]
    return rankings.of_days(tx, place_id, first, last, positions, user_id)


def _open_season(
    tx: Transaction, place_id: int, month: date, positions: range, user_id: int
) -> Ranking:
    table = standings(rankings.deals_of_month(tx, place_id, month).values())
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
    earlier = rankings.last_day_before(tx, place.id, month)
    is_current = month == month_of(place.calendar.day_at(now))
    return Season(
        month=month,
        is_closed=place.calendar.has_closed(month, now),
        earlier=month_of(earlier) if earlier else None,
        later=None if is_current else month_after(month),
    )


def _can_join(tx: Transaction, visit: Visit, place: Place, period: Period) -> bool:
    if visit.user_id in people.unranked_ids(tx, place.id):
        return False
    if period in (Period.DUELS, Period.NIGHTS):
        return True
    return daily.has_try_left(tx, place, visit.user_id, visit.now)


def _locale(visit: Visit, place: Place, is_private: bool) -> str:
    if is_private:
        return visit.locale
    return place.locale or visit.locale


def stats(tx: Transaction, visit: Visit, member: Member, private: bool | None = None) -> Stats:
    if visit.place_id == BOT_DM and member.id != visit.user_id:
        raise Denied(Why.STATS_ARE_PRIVATE)
    place = places.get(tx, visit.place_id)
    groups = records.score_groups(tx, place.id, member.id)
    unaided = [group for group in groups if not group.hinted]
    with_par = sum(group.with_par for group in unaided)
    recent = records.recent_choices(tx, place.id, member.id, _RECENT_GAMES)
    kinds = Counter(kind for _, kind in recent if kind)
    streak = daily.streak_on(tx, place, member.id, place.calendar.day_at(visit.now))
    run = puzzles.get_run(tx, place.id, member.id)
    is_private = place.is_private if private is None else private
    return Stats(
        member=member,
        scores={group.score: group.games for group in unaided},
        hinted=sum(group.games for group in groups if group.hinted),
        against_par=sum(group.over_par for group in unaided) / with_par if with_par else None,
        given_away=[points for points, _ in recent],
        commonest_mistake=kinds.most_common(1)[0][0] if kinds else None,
        streak=streak.current,
        best_streak=streak.best,
        best_run=run.best if run else 0,
        counts=records.counts(tx, place.id, member.id),
        titles=seasons.titles(tx, place, member.id, visit.now),
        as_text=people.player(tx, visit.user_id).as_text,
        is_private=is_private,
        locale=_locale(visit, place, is_private),
    )
