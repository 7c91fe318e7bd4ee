"""A member's statistics, from stored results alone."""

from collections import Counter
from statistics import fmean

import sqlalchemy as sa

from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.parts import parts_of
from bot.core.store import people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.db.tables.columns import Id
from bot.db.tables.places import players
from bot.db.tables.records import COUNTS, records
from bot.db.tables.solitaires import runs, solitaires
from bot.features.records.model import REPLAYED, STATS, Played, Stats, Subject
from bot.features.records.tables import locale_for
from bot.features.solitaire import honours
from bot.features.solitaire.store import PLAYED_OUT, SETS_RECORDS, is_no_secret, of_member
from bot.features.solitaire.usual import FEWEST, LATEST, usual
from bot.language import language_for

_RECENT_GAMES, _BEST_GAMES = 20, 3


def stats(tx: Transaction, visit: Visit, member: Member, private: bool | None = None) -> Stats:
    if visit.place_id == BOT_DM and member.id != visit.user_id:
        raise Denied(Denial.STATS_ARE_PRIVATE)
    place = places.get(tx, visit.place_id)
    games, calendar = played(tx, place.id, member.id), place.calendar
    unaided = [game for game in games if not game.hinted]
    over_par = [game.score - game.par for game in unaided if game.par is not None]
    recent = [game for game in unaided if game.given_away is not None][-_RECENT_GAMES:]
    kinds = Counter(game.mistake for game in recent if game.mistake)
    best = sorted(unaided, key=lambda game: -game.score)[:_BEST_GAMES]
    replayed = (game.replayed() for game in unaided[-REPLAYED:])
    counted = counts(tx, place.id, member.id, visit.user_id)
    is_private = place.answers_privately(visit, private)
    locale = locale_for(visit, place, is_private)
    subject = Subject(place, member.id, visit.now, language_for(locale), counted, games)
    scores = [game.score for game in unaided]
    return Stats(
        member=member,
        is_own=member.id == visit.user_id,
        scores=Counter(scores),
        usual=usual(scores),
        earlier_usual=usual(scores[: max(len(scores) - LATEST, FEWEST)]),
        best_games=[(game.score, game.day or calendar.day_at(game.ended_at)) for game in best],
        honours=Counter(honour for game in replayed for honour in honours.of_game(game)),
        hinted=len(games) - len(unaided),
        against_par=fmean(over_par) if over_par else None,
        given_away=[game.given_away or 0 for game in recent],
        commonest_mistake=kinds.most_common(1)[0][0] if kinds else None,
        duels=subject.tally(""),
        against_dealer=subject.tally("dealer_"),
        best_table_run=counted["best_table_run"],
        added=[add(tx, subject) for add in parts_of(tx).of(STATS)],
        as_text=bool(counted["as_text"]),
        is_private=is_private,
        locale=locale,
    )


c = solitaires.c


def counts(tx: Transaction, place_id: int, user_id: int, asker_id: int = 0) -> dict[str, int]:
    """In one round trip, with the asker's choice of text."""
    best_run = sa.select(runs.c.best).filter_by(guild_id=place_id, user_id=user_id)
    as_text = sa.select(players.c.as_text).filter_by(user_id=asker_id)
    query = sa.select(
        *(sa.func.coalesce(sa.func.max(records.c[name]), 0).label(name) for name in COUNTS),
        people.is_ranked(place_id, sa.literal(user_id, Id)).label("is_ranked"),
        best_run.scalar_subquery().label("best_run"),
        as_text.scalar_subquery().label("as_text"),
    ).where(records.c.guild_id == place_id, records.c.user_id == user_id)
    return {name: value or 0 for name, value in tx.execute(query).mappings().one().items()}


def played(tx: Transaction, place_id: int, user_id: int) -> list[Played]:
    """The member's finished games that set records, in the order in which they ended."""
    columns = c.id, c.ended_at, c.day, c.status, c.hinted, c.score, c.par, c.given_away, c.mistake
    query = sa.select(*columns, c.deck, c.moves).where(
        of_member(place_id, user_id), PLAYED_OUT, SETS_RECORDS, is_no_secret(c.contest_id)
    )
    return [Played._make(row) for row in tx.execute(query.order_by(c.ended_at, c.id))]
