"""Stored solitaire games of every mode."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.model.people import Member
from bot.model.solitaires import Board, Mode, SolitaireGame, Status
from bot.storage import people
from bot.storage.database import Row, Transaction, write
from bot.storage.tables import listed, numbers
from bot.storage.tables.places import players
from bot.storage.tables.solitaires import OPEN_FREE_GAME, UNASSESSED, contests, solitaires

c = solitaires.c
# How a contest's game in play is stored: "playing" with no day is the member's one free game.
_IN_CONTEST = "in contest"
_BOARDS = (
    sa.select(solitaires, *people.PLAYER_COLUMNS, contests.c.deadline, contests.c.rounds)
    .select_from(solitaires)
    .outerjoin(players, players.c.user_id == c.user_id)
    .outerjoin(contests, contests.c.id == c.contest_id)
)
# Built once, because every press runs them.
_GET = _BOARDS.where(c.id == sa.bindparam("game")).with_for_update(of=solitaires)
_UPDATE = solitaires.update().where(c.id == sa.bindparam("game"))


def _read(row: Row) -> SolitaireGame:
    mode = Mode.DAILY if row.day else Mode(row.mode or Mode.FREE)
    return SolitaireGame(
        id=row.id,
        place_id=row.guild_id,
        user_id=row.user_id,
        deck=row.deck,
        mode=mode,
        day=row.day,
        contest_id=row.contest_id,
        round=row.round or 1,
        moves=numbers(row.moves),
        status=Status.PLAYING if row.status == _IN_CONTEST else Status(row.status),
        hinted=row.hinted,
        score=row.score,
        par=row.par,
        given_away=row.given_away,
        missed_season=row.missed_season,
        moved_at=row.moved_at,
        shared_by=row.shared_by,
    )


def _is_contested(game: SolitaireGame) -> bool:
    return game.mode not in (Mode.FREE, Mode.DAILY)


def _changeable(game: SolitaireGame) -> dict[str, object]:
    in_contest = game.status is Status.PLAYING and _is_contested(game)
    return {
        "moves": listed(game.moves),
        "status": _IN_CONTEST if in_contest else game.status.value,
        "hinted": game.hinted,
        "score": game.score,
        "contest_id": game.contest_id,
        "round": game.round,
        "missed_season": game.missed_season,
        "shared_by": game.shared_by,
    }


def _board(row: Row | None) -> Board | None:
    if row is None:
        return None
    player = people.read_player(row)
    return Board(_read(row), player, Member(row.user_id), row.deadline, row.rounds or 1)


def _games(tx: Transaction, query: sa.Select[Any]) -> list[SolitaireGame]:
    return [_read(row) for row in tx.execute(query)]


def of_member(place_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (c.guild_id == place_id) & (c.user_id == user_id)


def get(tx: Transaction, game_id: int) -> Board | None:
    """Load a game and hold it against other writers until the transaction ends."""
    return _board(tx.execute(_GET, {"game": game_id}).first())


def add(tx: Transaction, *games: SolitaireGame) -> None:
    rows = [
        {
            "id": game.id,
            "guild_id": game.place_id,
            "user_id": game.user_id,
            "deck": game.deck,
            "day": game.day,
            "mode": game.mode.value if _is_contested(game) else None,
            "as_text": False,  # The choice is now the member's, in `players`.
            **_changeable(game),
        }
        for game in games
    ]
    if rows:
        write(tx, solitaires.insert(), rows)


def save(tx: Transaction, game: SolitaireGame) -> SolitaireGame:
    write(tx, _UPDATE, {"game": game.id, **_changeable(game)})
    return game


def save_moves(tx: Transaction, game: SolitaireGame) -> SolitaireGame:
    """Cheaper than `save`, because it touches no index."""
    write(tx, _UPDATE, {"game": game.id, "moves": listed(game.moves), "moved_at": game.moved_at})
    return game


def save_assessment(
    tx: Transaction, game_id: int, par: int, given_away: float, mistake: str | None
) -> None:
    write(tx, _UPDATE, {"game": game_id, "par": par, "given_away": given_away, "mistake": mistake})


def open_free_game(tx: Transaction, place_id: int, user_id: int) -> Board | None:
    return _board(tx.execute(_BOARDS.where(of_member(place_id, user_id), OPEN_FREE_GAME)).first())


def dailies_since(tx: Transaction, place_id: int, user_id: int, day: date) -> dict[date, Board]:
    rows = tx.execute(_BOARDS.where(of_member(place_id, user_id), c.day >= day))
    return {row.day: board for row in rows if (board := _board(row))}


def dailies_anywhere(tx: Transaction, user_id: int, since: date) -> list[SolitaireGame]:
    return _games(tx, solitaires.select().where(c.user_id == user_id, c.day >= since))


def of_contest(tx: Transaction, contest_id: int, *, hold: bool = False) -> list[SolitaireGame]:
    query = solitaires.select().where(c.contest_id == contest_id).order_by(c.id)
    return _games(tx, query.with_for_update() if hold else query)


def _on_deal_of(game: SolitaireGame) -> sa.ColumnElement[bool]:
    """Every game on the same cards: a day's, a party round's or a challenge's."""
    if game.day:
        return (c.guild_id == game.place_id) & (c.day == game.day)
    if game.contest_id:
        return (c.contest_id == game.contest_id) & (c.round == game.round)
    return c.id == game.id


def par_of_deal(tx: Transaction, game: SolitaireGame) -> int | None:
    query = sa.select(c.par).where(_on_deal_of(game), c.par.is_not(None))
    return tx.scalars(query.limit(1)).first()


def save_par_of_deal(tx: Transaction, game: SolitaireGame, par: int) -> None:
    write(tx, solitaires.update().where(_on_deal_of(game), c.par.is_(None)).values(par=par))


def best_rival(tx: Transaction, game: SolitaireGame) -> SolitaireGame | None:
    """The best of the other members' games that count on the same deal."""
    counts = c.status.in_((Status.FINISHED.value, Status.TIMED_OUT.value))
    query = solitaires.select().where(_on_deal_of(game), counts, c.user_id != game.user_id)
    if game.day:
        query = query.where(c.user_id.not_in(people.unranked_in(game.place_id)))
    return next(iter(_games(tx, query.order_by(c.score.desc(), c.id).limit(1))), None)


def unassessed(tx: Transaction, limit: int) -> list[SolitaireGame]:
    """The newest first, because those are the ones that their players will look at."""
    return _games(tx, solitaires.select().where(UNASSESSED).order_by(c.id.desc()).limit(limit))


def completed(
    tx: Transaction, place_id: int, user_id: int, skip: int, limit: int
) -> Sequence[SolitaireGame]:
    """The member's games that have a score, newest first."""
    query = solitaires.select().where(of_member(place_id, user_id), c.score.is_not(None))
    return _games(tx, query.order_by(c.id.desc()).offset(skip).limit(limit))
