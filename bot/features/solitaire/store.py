"""Stored solitaire games of every mode."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import people
from bot.db.database import Row, Transaction, write
from bot.db.tables.columns import listed, numbers
from bot.db.tables.places import members, players
from bot.db.tables.solitaires import (
    LIVE_CONTEST,
    OPEN_FREE_GAME,
    UNASSESSED,
    contests,
    entrants,
    solitaires,
)
from bot.engine.board import GRID
from bot.features.solitaire.model import Board, Posting, Rival, SolitaireGame, Status, Walkover
from bot.features.solitaire.modes import FREE_MODE, Mode, RivalScore, mode_named

c = solitaires.c
# How a game in play is stored, unless it has a day or is the member's one free game.
_IN_CONTEST = "in contest"
_CALLED_OFF = "lapsed"  # A contest's phase.
_RIVALS = solitaires.alias("rivals")
RIVAL_ID = sa.case((contests.c.host_id == c.user_id, contests.c.guest_id), else_=contests.c.host_id)
_IS_RIVALS_GAME = sa.and_(
    _RIVALS.c.contest_id == c.contest_id, _RIVALS.c.round == c.round, _RIVALS.c.user_id == RIVAL_ID
)
_BOARDS = (
    sa.select(solitaires, *people.PLAYER_COLUMNS)
    .add_columns(contests.c.deadline, contests.c.rounds, contests.c.phase)
    .add_columns(contests.c.winner_id, contests.c.ended_at.label("decided_at"))
    .add_columns(RIVAL_ID.label("rival_id"), members.c.name.label("rival_name"))
    .add_columns(_RIVALS.c.score.label("rival_score"), _RIVALS.c.par.label("rival_par"))
    .select_from(solitaires)
    .outerjoin(players, players.c.user_id == c.user_id)
    .outerjoin(contests, contests.c.id == c.contest_id)
    .outerjoin(_RIVALS, _IS_RIVALS_GAME)
    .outerjoin(members, (members.c.guild_id == c.guild_id) & (members.c.user_id == RIVAL_ID))
)
SETS_RECORDS = ~c.is_unrecorded
PLAYED_OUT = (c.status == Status.FINISHED.value) | (c.status == Status.LATE.value)


def is_no_secret(contest_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """A member's figures leave out an open face-off, or they would give its score away."""
    has_secrets = LIVE_CONTEST & contests.c.guest_id.is_not(None)
    return contest_id.is_(None) | contest_id.not_in(
        sa.select(contests.c.id).where(has_secrets).correlate(None)
    )


_EARLIER = solitaires.alias("earlier").c
_ENDING, _ID, _SCORE = (sa.cast(_EARLIER[name], sa.Text) for name in ("ended_at", "id", "score"))
_IS_PLAYERS_RECORD = sa.and_(
    (_EARLIER.user_id == c.user_id) & (_EARLIER.guild_id == c.guild_id),
    # Not `==`, which SQLite weighs against a partial index by compiling the query at every press.
    _EARLIER.status.in_([sa.literal(s.value) for s in Status if s.was_played_out]),
    ~_EARLIER.is_unrecorded,
    ~_EARLIER.hinted,
)
# As one JSON text, so that a player's past comes in the same row as their game.
_PAST = sa.select(
    sa.func.aggregate_strings("[" + _ENDING + "," + _ID + "," + _SCORE + "]", ",")
).where(_IS_PLAYERS_RECORD, is_no_secret(_EARLIER.contest_id))
# Never shown, so it can count an open face-off, which a personal best must beat too.
_BEST = sa.select(sa.func.max(_EARLIER.score)).where(_IS_PLAYERS_RECORD)
_DAYS_PAR = sa.select(_EARLIER.par).where(
    _EARLIER.guild_id == c.guild_id, _EARLIER.day == c.day, _EARLIER.par.is_not(None)
)
_MAY_END = sa.func.length(c.moves) >= len(listed(tuple(sorted(GRID))[:-1]))
# Built once, because every press runs it. What a result needs is read only near a game's end.
_GET = (
    _BOARDS.add_columns(sa.case((_MAY_END, _PAST.scalar_subquery())).label("past"))
    .add_columns(sa.case((_MAY_END, _BEST.scalar_subquery())).label("best_before"))
    .add_columns(sa.case((_MAY_END, _DAYS_PAR.limit(1).scalar_subquery())).label("days_par"))
    .where(c.id == sa.bindparam("game"))
    .with_for_update(of=solitaires)
)
_UPDATE = solitaires.update().where(c.id == sa.bindparam("game"))


def mode_of(tx: Transaction, row: Row) -> Mode:
    return mode_named(tx, row.mode or FREE_MODE.name)


def _read(tx: Transaction, row: Row) -> SolitaireGame:
    return SolitaireGame(
        id=row.id,
        place_id=row.guild_id,
        user_id=row.user_id,
        deck=row.deck,
        mode=mode_of(tx, row),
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
        shown_in=_postings(row.shown_in),
        is_private=row.is_private,
        is_unseen=row.is_unseen,
        awaits_result=row.awaits_result,
        ended_at=row.ended_at,
        is_best=row.is_best,
        is_first_win=row.is_first_win,
        usual=row.usual,
        new_usual=row.new_usual,
    )


def _postings(text: str | None) -> tuple[Posting, ...]:
    ids = numbers(text or "")
    return tuple(map(Posting, ids[::2], ids[1::2]))


def _changeable(game: SolitaireGame) -> dict[str, object]:
    in_contest = game.status is Status.PLAYING and game.mode is not FREE_MODE and not game.day
    return {
        "moves": listed(game.moves),
        "status": _IN_CONTEST if in_contest else game.status.value,
        "hinted": game.hinted,
        "score": game.score,
        "contest_id": game.contest_id,
        "round": game.round,
        "missed_season": game.missed_season,
        "shared_by": game.shared_by,
        "shown_in": listed(sum(game.shown_in, ())) or None,
        "is_private": game.is_private,
        "is_unseen": game.is_unseen,
        "awaits_result": game.awaits_result,
        "ended_at": game.ended_at,
        "is_best": game.is_best,
        "is_first_win": game.is_first_win,
        "usual": game.usual,
        "new_usual": game.new_usual,
    }


def _board(
    tx: Transaction,
    row: Row | None,
    past_scores: Sequence[int] = (),
    best_before: int | None = None,
    days_par: int | None = None,
) -> Board | None:
    if row is None:
        return None
    game, player = _read(tx, row), people.read_player(row)
    rival = _rival(row, game)
    if rival and game.par is None:
        game = replace(game, par=row.rival_par)
    return Board(
        game,
        player,
        owner=Member(row.user_id),
        deadline=row.deadline,
        rounds=row.rounds or 1,
        winner_id=row.winner_id,
        walkover=_walkover(row),
        rival=rival,
        past_scores=past_scores,
        best_before=best_before,
        days_par=days_par,
    )


def _walkover(row: Row) -> Walkover | None:
    if row.phase != _CALLED_OFF or row.winner_id is None:
        return None
    return Walkover.NO_SHOW if row.decided_at >= row.deadline else Walkover.LEFT


def _rival(row: Row, game: SolitaireGame) -> Rival | None:
    """In a face-off, the friend's score stays out of a board that is still in play."""
    if game.mode.rival is RivalScore.NONE or row.rival_id is None or row.phase == _CALLED_OFF:
        return None
    is_secret = game.mode.rival is RivalScore.SECRET and game.score is None
    return Rival(Member(row.rival_id, row.rival_name), None if is_secret else row.rival_score)


def _games(tx: Transaction, query: sa.Select[Any]) -> list[SolitaireGame]:
    return [_read(tx, row) for row in tx.execute(query)]


def of_member(place_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (c.guild_id == place_id) & (c.user_id == user_id)


def get(tx: Transaction, game_id: int) -> Board | None:
    """Load a game and hold it against other writers until the transaction ends."""
    row = tx.execute(_GET, {"game": game_id}).first()
    if row is None:
        return None
    past = sorted(json.loads(f"[{row.past}]")) if row.past else []
    return _board(tx, row, [score for _, _, score in past], row.best_before, row.days_par)


def note_win(tx: Transaction, game: SolitaireGame) -> SolitaireGame:
    """Mark a game that has won its face-off, if its player has won nothing else here."""
    entered = sa.select(entrants.c.contest_id).filter_by(
        user_id=game.user_id, guild_id=game.place_id
    )
    is_another = contests.c.id.in_(entered) & (contests.c.id != game.contest_id)
    was_won = contests.c.winner_id == game.user_id, contests.c.phase != _CALLED_OFF
    has_won = sa.exists().where(is_another, *was_won)
    has_the_mark = sa.exists().where(of_member(game.place_id, game.user_id), c.is_first_win)
    if tx.scalar(sa.select(has_won | has_the_mark)):
        return game
    return save(tx, replace(game, is_first_win=True))


def add(tx: Transaction, *games: SolitaireGame) -> None:
    rows = [
        {
            "id": game.id,
            "guild_id": game.place_id,
            "user_id": game.user_id,
            "deck": game.deck,
            "day": game.day,
            "mode": None if game.mode is FREE_MODE else game.mode.name,
            "is_unrecorded": not game.mode.sets_records,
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


def open_game(tx: Transaction, place_id: int, user_id: int, mode: Mode = FREE_MODE) -> Board | None:
    """The member's unfinished game in a mode that is played alone."""
    is_open = (
        OPEN_FREE_GAME if mode is FREE_MODE else (c.mode == mode.name) & (c.status == _IN_CONTEST)
    )
    found = sa.select(c.id).where(of_member(place_id, user_id), is_open)
    return _board(tx, tx.execute(_BOARDS.where(c.id.in_(found))).first())


def open_daily(tx: Transaction, place_id: int, user_id: int) -> SolitaireGame | None:
    """The latest daily deal that the member has begun here, if they have yet to finish it."""
    query = solitaires.select().where(of_member(place_id, user_id), c.day.is_not(None))
    latest = _games(tx, query.order_by(c.day.desc()).limit(1))
    return next((g for g in latest if g.status is Status.PLAYING and g.mode.is_loaded), None)


def dailies_since(tx: Transaction, place_id: int, user_id: int, day: date) -> dict[date, Board]:
    rows = tx.execute(_BOARDS.where(of_member(place_id, user_id), c.day >= day))
    return {row.day: board for row in rows if (board := _board(tx, row))}


def dailies_anywhere(tx: Transaction, user_id: int, since: date) -> list[SolitaireGame]:
    """In one order for every member, so that locks which follow it cannot cross."""
    query = solitaires.select().where(c.user_id == user_id, c.day >= since)
    return _games(tx, query.order_by(c.guild_id, c.day))


def of_contest(tx: Transaction, contest_id: int, *, hold: bool = False) -> list[SolitaireGame]:
    query = solitaires.select().where(c.contest_id == contest_id).order_by(c.id)
    return _games(tx, query.with_for_update() if hold else query)


def boards_in(
    tx: Transaction, contest_id: int, number: int, user_ids: Collection[int]
) -> dict[int, Board]:
    """These members' boards in one round of a contest, by member. They are not held."""
    query = _BOARDS.where(c.contest_id == contest_id, c.round == number, c.user_id.in_(user_ids))
    return {row.user_id: board for row in tx.execute(query) if (board := _board(tx, row))}


def _on_deal_of(game: SolitaireGame) -> sa.ColumnElement[bool]:
    """Every game on the same cards: a day's, a party round's or a challenge's."""
    if game.day:
        return (c.guild_id == game.place_id) & (c.day == game.day)
    if game.contest_id:
        return (c.contest_id == game.contest_id) & (c.round == game.round)
    return c.id == game.id


def save_par_of_deal(tx: Transaction, game: SolitaireGame, par: int) -> None:
    lacks_it = c.score.is_not(None), c.par.is_(None)
    write(tx, solitaires.update().where(_on_deal_of(game), *lacks_it).values(par=par))


def without_par(tx: Transaction, contest_id: int) -> SolitaireGame | None:
    """Any game of a contest that has a score and no par yet."""
    lacks_it = c.contest_id == contest_id, c.score.is_not(None), c.par.is_(None)
    return next(iter(_games(tx, solitaires.select().where(*lacks_it).limit(1))), None)


def best_rival(tx: Transaction, game: SolitaireGame) -> SolitaireGame | None:
    """The best of the other members' games that count on the same deal."""
    counts = c.status.in_((Status.FINISHED.value, Status.TIMED_OUT.value))
    query = solitaires.select().where(_on_deal_of(game), counts, c.user_id != game.user_id)
    if game.mode.rival is RivalScore.NONE:  # Between friends, being unranked does not matter.
        query = query.where(people.is_ranked(game.place_id, c.user_id))
    return next(iter(_games(tx, query.order_by(c.score.desc(), c.ended_at, c.id).limit(1))), None)


def unassessed(tx: Transaction, limit: int) -> list[SolitaireGame]:
    """The newest first, because those are the ones that their players will look at."""
    return _games(tx, solitaires.select().where(UNASSESSED).order_by(c.id.desc()).limit(limit))
