"""Places, their deals, their members, and what the bot does in them by itself."""

import sqlalchemy as sa

from bot.db.tables.columns import Id, count, flag, mention, metadata

OUTLIVES_MEMBER = {"outlives_member": True}  # Erasing a member leaves these rows.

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
    sa.Column("recap_problem", sa.Text),
    count("first_to", default=1),
    flag("wants_daily_card", default=True),
    count("post_hour", default=9),
    sa.Column("posts_since", sa.Date),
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
    sa.Column("username", sa.Text),  # Pictures show it if their font lacks the name.
    sa.Index("members_by_user", "user_id"),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("user_id", Id, primary_key=True, autoincrement=False),
    sa.Column("as_text", sa.Boolean, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
)

forgotten = sa.Table(
    "forgotten",
    metadata,
    sa.Column("mark", sa.Text, primary_key=True),  # A hash of the member's id.
    sa.Column("forgotten_at", sa.BigInteger, nullable=False),
)

unranked = sa.Table(
    "unranked",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    flag("has_left"),  # No admin unranked them. The row goes when they come back, or are erased.
    info=OUTLIVES_MEMBER,  # It is the server's decision, and not the member's data.
)

daily_cards = sa.Table(
    "daily_cards",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("message_id", Id),
    sa.Column("revision", sa.Integer, nullable=False),
    flag("has_recap"),  # Of the day before.
    sa.Index("daily_cards_by_day", "guild_id", "day"),
)

reminders = sa.Table(
    "reminders",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("asked_on", sa.Date, nullable=False),
)

game_nights = sa.Table(
    "game_nights",
    metadata,
    sa.Column("guild_id", Id, primary_key=True, autoincrement=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("weekday", sa.Integer, nullable=False),
    sa.Column("minute_of_day", sa.Integer, nullable=False),
    sa.Column("deals", sa.Integer, nullable=False),
    sa.Column("minutes", sa.Integer, nullable=False),
    sa.Column("role_id", Id),
    sa.Column("skipped_week", sa.Date),
    sa.Column("changed_at", sa.BigInteger),
)

champion_roles = sa.Table(
    "champion_roles",
    metadata,
    sa.Column("guild_id", Id, primary_key=True, autoincrement=False),
    sa.Column("role_id", Id),
)

role_holders = sa.Table(
    "role_holders",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("role_id", Id, primary_key=True),
    sa.Column("given_at", sa.BigInteger),
    sa.Column("forgotten_at", sa.BigInteger),
    info=OUTLIVES_MEMBER,  # Until the role has been taken back.
)


invitation_pings = sa.Table(
    "invitation_pings",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("user_id", Id, nullable=False),  # Who invited.
    mention("invited_id"),
    sa.Column("ends_at", sa.BigInteger, nullable=False),  # When it lapses, or was declined.
    flag("is_decline"),
    sa.Index("invitation_pings_by_inviter", "user_id", "guild_id"),
)
