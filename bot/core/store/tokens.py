"""Sealed tokens, which reach a game's messages after a restart."""

from dataclasses import asdict

import sqlalchemy as sa

from bot.core.games import GameRef
from bot.core.visit import SealedToken
from bot.db.database import Transaction, upsert, write
from bot.db.tables.live import tokens
from bot.db.tables.places import members

t = tokens.c
_KEEP = upsert(tokens, page="excluded.page")
_DROP_IF_FORGOTTEN = tokens.delete().where(
    t.series_id == sa.bindparam("series"),
    t.user_id == sa.bindparam("user"),
    ~sa.exists().where(members.c.user_id == sa.bindparam("user")),
)
_RECALL = tokens.select().where(
    t.series_id == sa.bindparam("series"), t.expires_at > sa.bindparam("now")
)


def keep(tx: Transaction, game: GameRef, token: SealedToken) -> None:
    of_game = {"series_id": game.series_id, "guild_id": game.place_id, "page": game.page}
    write(tx, _KEEP, asdict(token) | of_game)


def keep_unless_forgotten(tx: Transaction, game: GameRef, token: SealedToken) -> None:
    """For a message that was sent after its request, so its member may be forgotten by now."""
    keep(tx, game, token)
    write(tx, _DROP_IF_FORGOTTEN, {"series": game.series_id, "user": token.user_id})


def recall(tx: Transaction, game: GameRef, now: int) -> list[SealedToken]:
    return [
        SealedToken(
            interaction_id=row.interaction_id,
            user_id=row.user_id,
            message_id=row.message_id,
            is_private=row.is_private,
            expires_at=row.expires_at,
            sealed=row.sealed,
            page=row.page,
        )
        for row in tx.execute(_RECALL, {"series": game.series_id, "now": now})
    ]


def drop_expired(tx: Transaction, now: int) -> None:
    write(tx, tokens.delete().where(t.expires_at <= now))
