"""Duels, from their invitations on."""

import sqlalchemy as sa

from bot.db.tables.columns import Id, count, flag, mention, metadata, partial_index

LIVE_DUEL = sa.text("status IN ('open', 'playing')")

duels = sa.Table(
    "duels",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("message_id", Id),
    sa.Column("player1", Id, nullable=False),
    sa.Column("player2", Id),
    sa.Column("dealer_seat", sa.Integer),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("draws", sa.Text, nullable=False),
    sa.Column("actions", sa.Text, nullable=False),
    sa.Column("forfeited_by", sa.Integer),
    sa.Column("winner", Id),
    sa.Column("deadline", sa.BigInteger, nullable=False),
    sa.Column("rematch_by", Id),
    sa.Column("rematch_id", Id),
    sa.Column("locale", sa.Text),
    flag("resigned"),
    count("revision"),
    sa.Column("series_id", Id),
    flag("is_reminded"),
    count("first_to", default=1),
    count("hands_won1"),
    count("hands_won2"),
    sa.Column("declined_by", sa.Integer),
    sa.Column("seat_to_call", sa.Integer),
    sa.Column("ended_at", sa.BigInteger),
    flag("is_first_win"),
    count("changes_of_terms"),
    count("run"),
    sa.Column("run_seat", sa.Integer),
    count("ended_run"),
    sa.Index("duels_by_pair", "player1", "guild_id", "player2"),
    sa.Index("duels_by_player2", "player2"),
    sa.Index("duels_by_guild", "guild_id"),
    partial_index("duels_live", "guild_id", "deadline", where=LIVE_DUEL),
)


table_wins = sa.Table(
    "table_wins",
    metadata,
    sa.Column("duel_id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("user_id", Id, nullable=False),
    mention("beaten_id"),
    # When its winner last ended a duel there.
    sa.Column("played_at", sa.BigInteger, nullable=False),
    sa.Index("table_wins_by_member", "user_id"),
)
