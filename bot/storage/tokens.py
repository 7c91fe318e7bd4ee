"""Sealed tokens, which reach a game's messages after a restart, and claims to send new ones."""

from collections.abc import Collection
from dataclasses import asdict

import sqlalchemy as sa

from bot.model.shared import Claim, GameRef
from bot.storage.database import Transaction, insert, upsert, write
from bot.storage.tables.live import claims, tokens
from bot.visit import SealedToken

t, c = tokens.c, claims.c
_KEEP = upsert(tokens, page="excluded.page")
_RECALL = tokens.select().where(
    t.series_id == sa.bindparam("series"), t.expires_at > sa.bindparam("now")
)


def keep(tx: Transaction, game: GameRef, token: SealedToken) -> None:
    of_game = {"series_id": game.series_id, "guild_id": game.place_id, "page": game.page}
    write(tx, _KEEP, asdict(token) | of_game)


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


def claim(tx: Transaction, game: GameRef, wanted: Collection[Claim], now: int) -> list[Claim]:
    """Those of the claims that nobody held."""
    if not wanted:
        return []
    rows = [
        (game.series_id, user_id, topic, game.place_id, now + seconds)
        for user_id, topic, seconds in sorted(wanted)
    ]
    adding = insert(tx, claims).values(rows)
    statement = adding.on_conflict_do_update(
        index_elements=claims.primary_key,
        set_={"expires_at": adding.excluded.expires_at},
        where=c.expires_at <= now,
    )
    won = {tuple(row) for row in tx.execute(statement.returning(c.user_id, c.topic))}
    return [claim for claim in wanted if (claim.user_id, claim.topic) in won]


def drop_expired(tx: Transaction, now: int) -> None:
    for table in tokens, claims:
        # Rows that another transaction holds can wait, so that this waits for nobody.
        free = sa.select(*table.primary_key).where(table.c.expires_at <= now)
        free = free.with_for_update(skip_locked=True).correlate(None)
        write(tx, table.delete().where(sa.tuple_(*table.primary_key).in_(free)))


def last_expiry(tx: Transaction) -> int | None:
    found: int | None = tx.scalar(sa.select(sa.func.max(t.expires_at)))
    return found
