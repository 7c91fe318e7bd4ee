"""A member's finished solitaire games and duels in one place."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import people, places
from bot.core.visit import Visit
from bot.db.database import Row, Transaction
from bot.db.tables.duels import duels
from bot.db.tables.places import members
from bot.db.tables.solitaires import contests, solitaires
from bot.features.duel.model import DuelStatus
from bot.features.duel.store import involving
from bot.features.records.model import (
    PAGE,
    FaceOff,
    History,
    PastDuel,
    PastSolitaire,
    Verdict,
    opponent_in,
)
from bot.features.solitaire.modes import Mode, RivalScore
from bot.features.solitaire.store import RIVAL_ID, mode_of, of_member

c, d = solitaires.c, duels.c
_FRIENDS_GAMES = solitaires.alias("friends")


def finished(
    tx: Transaction, place_id: int, user_id: int, skip: int, limit: int
) -> list[PastSolitaire | PastDuel]:
    """The last to end comes first."""
    # Asked in one step, SQLite reads an index of the whole place's games instead of the member's.
    is_own_game = c.id.in_(sa.select(c.id).where(of_member(place_id, user_id)))
    is_own_duel = d.id.in_(sa.select(d.id).where(involving([user_id])))
    is_over_here = (d.guild_id == place_id) & (d.status == DuelStatus.OVER.value)
    query = sa.union_all(
        sa.select(c.id, c.ended_at).where(is_own_game, c.score.is_not(None)),
        sa.select(d.id, d.ended_at).where(is_own_duel, is_over_here),
    ).order_by(sa.desc("ended_at"), sa.desc("id"))
    ids = list(tx.scalars(query.offset(skip).limit(limit)))
    games: list[PastSolitaire | PastDuel] = [*_solitaires(tx, ids), *_duels(tx, ids, user_id)]
    return sorted(games, key=lambda game: ids.index(game.id))


def _solitaires(tx: Transaction, ids: Collection[int]) -> list[PastSolitaire]:
    contest, theirs = contests.c, _FRIENDS_GAMES.c
    query = (
        sa.select(solitaires, contest.phase, contest.winner_id, members.c.name)
        .add_columns(RIVAL_ID.label("friend_id"), theirs.score.label("their_score"))
        .select_from(solitaires)
        .outerjoin(contests, (contest.id == c.contest_id) & contest.guest_id.is_not(None))
        .outerjoin(_FRIENDS_GAMES, (theirs.contest_id == contest.id) & (theirs.user_id == RIVAL_ID))
        .outerjoin(members, (members.c.guild_id == c.guild_id) & (members.c.user_id == RIVAL_ID))
        .where(c.id.in_(ids))
    )
    return [_solitaire(mode_of(tx, row), row) for row in tx.execute(query)]


def _solitaire(mode: Mode, row: Row) -> PastSolitaire:
    face_off = _face_off(row) if mode.rival is RivalScore.SECRET else None
    return PastSolitaire(
        row.id, row.ended_at, mode, row.day, row.hinted, row.score, row.par, face_off
    )


def _face_off(row: Row) -> FaceOff:
    friend = Member(row.friend_id, row.name) if row.friend_id else None
    if row.phase == "lapsed" and row.winner_id:
        return FaceOff(friend, False, None, Verdict.of(row.user_id, row.winner_id))
    if row.phase != "over" or row.their_score is None:
        return FaceOff(friend, is_open=row.phase == "playing")
    return FaceOff(friend, False, row.their_score, Verdict.of(row.user_id, row.winner_id))


def _duels(tx: Transaction, ids: Collection[int], user_id: int) -> list[PastDuel]:
    other_id = sa.case((d.player1 == user_id, d.player2), else_=d.player1)
    query = (
        sa.select(duels, other_id.label("other_id"), members.c.name)
        .select_from(duels)
        .outerjoin(members, (members.c.guild_id == d.guild_id) & (members.c.user_id == other_id))
        .where(d.id.in_(ids))
    )
    return [_duel(row, user_id) for row in tx.execute(query)]


def _duel(row: Row, user_id: int) -> PastDuel:
    first, second = row.hands_won1, row.hands_won2
    hands = (first, second) if row.player1 == user_id else (second, first)
    return PastDuel(
        id=row.id,
        ended_at=row.ended_at,
        opponent=None if row.dealer_seat else Member(row.other_id, row.name),
        verdict=Verdict.of(user_id, row.winner),
        hands=hands if row.first_to > 1 else None,
        was_forfeited=row.forfeited_by is not None,
    )


def page_of(tx: Transaction, visit: Visit, page: int) -> History:
    """A page of the member's finished games here; the first if there is no longer such a page."""
    games = finished(tx, visit.place_id, visit.user_id, page * PAGE, PAGE + 1)
    if page and not games:
        return page_of(tx, visit, 0)
    calendar = places.get(tx, visit.place_id).calendar
    namesakes = people.namesakes(tx, visit.place_id, filter(None, map(opponent_in, games)))
    return History(games[:PAGE], page, len(games) > PAGE, calendar, namesakes)
