"""Games of solitaire, the contests that share their cards, and puzzles."""

import sqlalchemy as sa

from bot.db.tables.columns import Id, flag, mention, metadata, partial_index

OPEN_FREE_GAME = sa.text("status = 'playing' AND day IS NULL")
UNASSESSED = sa.text("given_away IS NULL AND status IN ('finished', 'late')")
IN_CONTEST = sa.text("contest_id IS NOT NULL")
LIVE_CONTEST = sa.text("phase IN ('lobby', 'playing', 'reveal')")

solitaires = sa.Table(
    "solitaires",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("user_id", Id, nullable=False),
    sa.Column("day", sa.Date),
    sa.Column("deck", sa.Text, nullable=False),
    sa.Column("moves", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("hinted", sa.Boolean, nullable=False),
    sa.Column("score", sa.Integer),
    sa.Column("par", sa.Integer),
    sa.Column("shared_by", Id),
    sa.Column("mode", sa.Text),  # Empty for a free game.
    sa.Column("contest_id", Id),
    sa.Column("round", sa.Integer),
    sa.Column("given_away", sa.Float),
    sa.Column("mistake", sa.Text),  # The kind of its costliest.
    flag("missed_season"),
    sa.Column("moved_at", sa.BigInteger),  # Only in a party.
    sa.Column("shown_in", sa.Text),  # Each public message's channel id and its own.
    flag("awaits_result"),
    flag("is_private"),
    flag("is_unseen"),
    sa.Column("ended_at", sa.BigInteger),
    flag("is_unrecorded"),  # Its mode sets no records.
    flag("is_best"),
    flag("is_first_win"),
    sa.Column("usual", sa.Integer),  # Its player's usual score before it.
    sa.Column("new_usual", sa.Integer),  # After it, if that was a new high.
    sa.Index("solitaires_by_member", "user_id", "guild_id", "day", unique=True),
    sa.Index("solitaires_by_day", "guild_id", "day", "status", "user_id", "score"),
    partial_index("solitaires_open", "guild_id", "user_id", where=OPEN_FREE_GAME, unique=True),
    partial_index("solitaires_unassessed", "id", where=UNASSESSED),
    partial_index(
        "solitaires_in_contest", "contest_id", "round", "user_id", where=IN_CONTEST, unique=True
    ),
)

contests = sa.Table(
    "contests",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("message_id", Id),
    mention("host_id"),
    sa.Column("locale", sa.Text, nullable=False),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("deadline", sa.BigInteger, nullable=False),
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("minutes", sa.Integer, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("deck", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("since", sa.BigInteger),
    sa.Column("cut_at", sa.BigInteger),
    sa.Column("role_id", Id),
    mention("guest_id"),
    mention("winner_id"),
    mention("defender_id"),
    sa.Column("ended_at", sa.BigInteger),  # Only of a face-off.
    sa.Column("moved_to", Id),  # The channel to which a game night's lobby has gone.
    sa.Index("contests_by_guild", "guild_id"),
    partial_index("contests_live", "channel_id", where=LIVE_CONTEST),
)

entrants = sa.Table(
    "entrants",
    metadata,
    sa.Column("contest_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("joined_by", Id, nullable=False),  # The request's id, which gives the order.
    sa.Column("is_away", sa.Boolean, nullable=False),
    sa.Index("entrants_by_member", "user_id", "guild_id"),
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("puzzle_id", Id, nullable=False),
    sa.Column("deck", sa.Text, nullable=False),
    sa.Column("moves", sa.Text, nullable=False),
    sa.Column("game_id", Id),
    sa.Column("right_slots", sa.Text, nullable=False),
    sa.Column("picked", sa.Integer),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("best", sa.Integer, nullable=False),
)

mistakes = sa.Table(
    "mistakes",
    metadata,
    sa.Column("game_id", Id, primary_key=True),
    sa.Column("move", sa.Integer, primary_key=True),  # How many moves came before it.
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("user_id", Id, nullable=False),
    sa.Column("due_at", sa.BigInteger, nullable=False),
    sa.Index("mistakes_by_member", "user_id", "due_at"),
)
