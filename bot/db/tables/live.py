"""What the bot owes, what keeps games' messages within reach, and who serves each shard."""

import sqlalchemy as sa

from bot.db.tables.columns import Id, metadata

TRANSIENT = {"is_transient": True}  # Backups and copies leave these rows out.

owed = sa.Table(
    "owed",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("subject", Id, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("due_at", sa.BigInteger),
    sa.Column("is_urgent", sa.Boolean, nullable=False),
    sa.Column("serial", sa.Integer, nullable=False),
    sa.Column("checked_at", sa.BigInteger),
    sa.Column("failing_since", sa.BigInteger),
    sa.Column("problem", sa.Text),
    sa.Column("channel_id", Id),
    sa.Index("owed_by_time", "is_urgent", "due_at"),
    sa.Index("owed_by_guild", "guild_id"),
)

posts = sa.Table(
    "sent_posts",
    metadata,
    sa.Column("subject", Id, primary_key=True),
    sa.Column("topic", sa.Text, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("purpose", sa.Text, nullable=False),
    sa.Column("tried_at", sa.BigInteger, nullable=False),
    sa.Column("message_id", Id),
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

features_off = sa.Table(
    "features_off",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("since", sa.BigInteger, nullable=False),
)

leaders = sa.Table(
    "shard_leaders",
    metadata,
    sa.Column("shard", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("process", sa.BigInteger, nullable=False),
    sa.Column("seen_at", sa.BigInteger),  # When it last looked at the owed work.
    info=TRANSIENT,
)
