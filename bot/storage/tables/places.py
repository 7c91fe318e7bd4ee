"""Places, their deals and their members."""

import sqlalchemy as sa

from bot.storage.tables.columns import Id, flag, metadata

guilds = sa.Table(
    "guilds",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("timezone", sa.Text, nullable=False, server_default="UTC"),
    sa.Column("recap_channel_id", Id),
    sa.Column("recap_day", sa.Date),
    sa.Column("left_at", sa.BigInteger),
    flag("is_server", default=True),
    flag("has_bot", default=True),  # Still true after a removal, unless the place is used again.
    sa.Column("used_at", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("server_locale", sa.Text),
    sa.Column("language", sa.Text),
    flag("is_private"),
    sa.Column("duel_rules", sa.Text, nullable=False, server_default="Classic"),
    sa.Column("fixed_ends", sa.Text, nullable=False, server_default=""),
    sa.Column("short_days", sa.Text, nullable=False, server_default=""),
    sa.Column("recap_retry_at", sa.BigInteger),
    sa.Column("recap_problem", sa.Text),
)

deals = sa.Table(
    "deals",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("deck", sa.Text, nullable=False),
)

spent_tries = sa.Table(
    "spent_tries",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("mark", sa.Text, primary_key=True),
)

members = sa.Table(
    "members",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("locale", sa.Text, nullable=False),
    sa.Index("members_by_user", "user_id"),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("user_id", Id, primary_key=True, autoincrement=False),
    sa.Column("as_text", sa.Boolean, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("has_hinted", sa.Boolean, nullable=False),
)

unranked = sa.Table(
    "unranked",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
)
