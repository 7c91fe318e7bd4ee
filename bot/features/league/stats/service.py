"""A member's statistics, from stored results alone."""

from collections import Counter

from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.store import people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.features.league.daily import service as daily
from bot.features.league.season import service as seasons
from bot.features.league.stats import store
from bot.features.league.stats.model import Stats
from bot.features.league.tables.service import locale_for
from bot.features.learn import store as puzzles

_RECENT_GAMES = 20


def stats(tx: Transaction, visit: Visit, member: Member, private: bool | None = None) -> Stats:
    if visit.place_id == BOT_DM and member.id != visit.user_id:
        raise Denied(Denial.STATS_ARE_PRIVATE)
    place = places.get(tx, visit.place_id)
    groups = store.score_groups(tx, place.id, member.id)
    unaided = [group for group in groups if not group.hinted]
    with_par = sum(group.with_par for group in unaided)
    recent = store.recent_choices(tx, place.id, member.id, _RECENT_GAMES)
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
        counts=store.counts(tx, place.id, member.id),
        titles=seasons.titles(tx, place, member.id, visit.now),
        as_text=people.player(tx, visit.user_id).as_text,
        is_private=is_private,
        locale=locale_for(visit, place, is_private),
    )
