"""Knockout cups. Each pair that is played is also a row of `contests`."""

import sqlalchemy as sa

from bot.db.tables.columns import Id, flag, mention, metadata

cups = sa.Table(
    "cups",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("message_id", Id),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("deadline", sa.BigInteger, nullable=False),
    sa.Column("checked_at", sa.BigInteger, nullable=False),
    sa.Column("signup_hours", sa.Integer, nullable=False),
    sa.Column("round_hours", sa.Integer, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    flag("is_out_of_reach"),
    mention("champion_id"),
    sa.Index("cups_by_guild", "guild_id"),
)

cup_players = sa.Table(
    "cup_players",
    metadata,
    sa.Column("cup_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("joined_by", Id, nullable=False),  # The request's id, which gives the order.
    sa.Column("seed", sa.Integer),
    flag("has_left"),
    sa.Index("cup_players_by_member", "user_id"),
)

cup_pairs = sa.Table(
    "cup_pairs",
    metadata,
    sa.Column("cup_id", Id, primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    mention("first_id"),
    mention("second_id"),
    mention("winner_id"),
    sa.Column("contest_id", Id),
    sa.Column("is_decided", sa.Boolean, nullable=False),
    sa.Column("first_score", sa.Integer),
    sa.Column("second_score", sa.Integer),
    sa.Column("ending", sa.Text),
    mention("ended_by"),
    sa.Index("cup_pairs_by_contest", "contest_id"),
)
