"""Stored solitaire games, free and daily."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal

import sqlalchemy as sa

from bot.engine import Deck, Solitaire
from bot.storage.database import Transaction
from bot.storage.tables import OPEN_FREE_GAME, WITHOUT_PAR, solitaires

c = solitaires.c


@dataclass(frozen=True)
class SolitaireGame:
    """A deal and its moves. A daily game has a `day`, and is `late` if it ended after the next."""

    id: int
    guild_id: int
    user_id: int
    deck: str
    day: date | None = None
    moves: str = ""
    status: Literal["playing", "finished", "late", "quit"] = "playing"
    as_text: bool = False
    hinted: bool = False
    score: int | None = None
    par: int | None = None
    shared_by: int | None = None  # The interaction that posted its share card.

    @cached_property
    def state(self) -> Solitaire:
        return Solitaire(Deck.parse(self.deck), tuple(map(int, self.moves.split())))

    @property
    def version(self) -> int:
        return len(self.moves.split())


# Built once, because every press runs them.
_GET = solitaires.select().where(c.id == sa.bindparam("game")).with_for_update()
_UPDATE = solitaires.update().where(c.id == sa.bindparam("game"))


def _one(result: sa.Result[Any]) -> SolitaireGame | None:
    row = result.first()
    return SolitaireGame(**row._asdict()) if row else None


def get(tx: Transaction, game_id: int) -> SolitaireGame | None:
    """Load a game and hold it against other writers until the transaction ends."""
    return _one(tx.execute(_GET, {"game": game_id}))


def update(tx: Transaction, game: SolitaireGame, **changes: Any) -> SolitaireGame:
    tx.execute(_UPDATE, {"game": game.id, **changes})
    return replace(game, **changes)


def add(tx: Transaction, game: SolitaireGame) -> SolitaireGame:
    tx.execute(solitaires.insert(), asdict(game))
    return game


def _of(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (c.guild_id == guild_id) & (c.user_id == user_id)


def open_free_game(tx: Transaction, guild_id: int, user_id: int) -> SolitaireGame | None:
    return _one(tx.execute(solitaires.select().where(_of(guild_id, user_id), OPEN_FREE_GAME)))


def daily_game(tx: Transaction, guild_id: int, user_id: int, day: date) -> SolitaireGame | None:
    return _one(tx.execute(solitaires.select().where(_of(guild_id, user_id), c.day == day)))


def without_par(tx: Transaction, limit: int) -> list[SolitaireGame]:
    rows = tx.execute(solitaires.select().where(WITHOUT_PAR).limit(limit))
    return [SolitaireGame(**row._asdict()) for row in rows]


def par_of_day(tx: Transaction, guild_id: int, day: date) -> int | None:
    query = sa.select(c.par).where(c.guild_id == guild_id, c.day == day, c.par.is_not(None))
    return next(iter(tx.scalars(query.limit(1))), None)


def days_finished(tx: Transaction, guild_id: int, user_id: int) -> set[date]:
    """The days whose deal the member finished in time."""
    query = sa.select(c.day, c.status).where(_of(guild_id, user_id), c.day.is_not(None))
    return {day for day, status in tx.execute(query) if status == "finished"}


@dataclass(frozen=True)
class ScoreGroup:
    """A member's completed games that have one score."""

    hinted: bool
    score: int
    games: int
    with_par: int
    over_par: int


def score_groups(tx: Transaction, guild_id: int, user_id: int) -> list[ScoreGroup]:
    over_par = sa.func.coalesce(sa.func.sum(c.score - c.par), 0)
    query = (
        sa.select(c.hinted, c.score, sa.func.count(), sa.func.count(c.par), over_par)
        .where(_of(guild_id, user_id), c.score.is_not(None))
        .group_by(c.hinted, c.score)
    )
    return [ScoreGroup(*row) for row in tx.execute(query)]
