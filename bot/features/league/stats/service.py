"""A member's statistics, from stored results alone."""

from collections import Counter
from statistics import fmean

from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.store import places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.features.league.season import service as seasons
from bot.features.league.stats import store
from bot.features.league.stats.model import REPLAYED, Stats, streak
from bot.features.league.tables.service import locale_for
from bot.features.solitaire import honours
from bot.features.solitaire.model import Status

_RECENT_GAMES, _BEST_GAMES = 20, 3


def stats(tx: Transaction, visit: Visit, member: Member, private: bool | None = None) -> Stats:
    if visit.place_id == BOT_DM and member.id != visit.user_id:
        raise Denied(Denial.STATS_ARE_PRIVATE)
    place = places.get(tx, visit.place_id)
    games, calendar = store.played(tx, place.id, member.id), place.calendar
    unaided = [game for game in games if not game.hinted]
    over_par = [game.score - game.par for game in unaided if game.par is not None]
    recent = [game for game in unaided if game.given_away is not None][-_RECENT_GAMES:]
    kinds = Counter(game.mistake for game in recent if game.mistake)
    days = {game.day for game in games if game.day and game.status == Status.FINISHED}
    days_in_a_row = streak(days, calendar.day_at(visit.now), calendar.short_days)
    best = sorted(unaided, key=lambda game: -game.score)[:_BEST_GAMES]
    replayed = (game.replayed() for game in unaided[-REPLAYED:])
    counts = store.counts(tx, place.id, member.id, visit.user_id)
    is_private = place.answers_privately(visit, private)
    return Stats(
        member=member,
        is_own=member.id == visit.user_id,
        scores=Counter(game.score for game in unaided),
        best_games=[(game.score, game.day or calendar.day_at(game.ended_at)) for game in best],
        honours=Counter(honour for game in replayed for honour in honours.of_game(game)),
        hinted=len(games) - len(unaided),
        against_par=fmean(over_par) if over_par else None,
        given_away=[game.given_away or 0 for game in recent],
        commonest_mistake=kinds.most_common(1)[0][0] if kinds else None,
        streak=days_in_a_row.current,
        best_streak=days_in_a_row.best,
        best_run=counts.best_run,
        counts=counts,
        titles=seasons.titles(tx, place, member.id, visit.now),
        as_text=counts.as_text,
        is_private=is_private,
        locale=locale_for(visit, place, is_private),
    )
