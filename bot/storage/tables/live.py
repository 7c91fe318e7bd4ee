"""What keeps shared games to time, and their messages within reach."""

import sqlalchemy as sa

from bot.storage.tables.columns import Id, metadata

TRANSIENT = {"is_transient": True}  # Backups and copies leave these rows out.

timers = sa.Table(
    "timers",
    metadata,
    sa.Column("game_id", Id, primary_key=True, autoincrement=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("is_shown", sa.Boolean, nullable=False),
    sa.Column("due_at", sa.BigInteger),
    sa.Column("ticked_at", sa.BigInteger),
)

# Only release 1.1 writes here. It would stumble on a kind of timer that it does not know.
clocks = sa.Table(
    "clocks",
    metadata,
    sa.Column("game_id", Id, primary_key=True, autoincrement=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("is_shown", sa.Boolean, nullable=False),
    sa.Column("deadline", sa.BigInteger),
    sa.Column("ticked_at", sa.BigInteger),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("series_id", Id, primary_key=True),
    sa.Column("interaction_id", Id, primary_key=True),
    sa.Column("message_id", Id, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("user_id", Id, nullable=False),
    sa.Column("is_private", sa.Boolean, nullable=False),
    sa.Column("page", sa.Integer, nullable=False),
    sa.Column("expires_at", sa.BigInteger, nullable=False),
    sa.Column("sealed", sa.Text, nullable=False),
    info=TRANSIENT,
)

claims = sa.Table(
    "claims",
    metadata,
    sa.Column("series_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("topic", sa.Text, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("expires_at", sa.BigInteger, nullable=False),
    info=TRANSIENT,
)
