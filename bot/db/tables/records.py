"""Each member's running counts, and the results of closed seasons."""

import sqlalchemy as sa

from bot.db.tables.columns import Id, count, metadata

COUNTS = (
    *("daily_games", "daily_points"),
    *("wins", "losses", "draws"),
    *("dealer_wins", "dealer_losses", "dealer_draws"),
    *("faceoff_wins", "faceoff_losses", "faceoff_draws"),
    *("night_wins", "cup_wins", "best_table_run"),
)
records = sa.Table(
    "records",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    *(count(name) for name in COUNTS),
    sa.Index("records_by_member", "user_id"),
)

seasons = sa.Table(
    "seasons",
    metadata,
    sa.Column("guild_id", Id, primary_key=True, autoincrement=False),
    sa.Column("open_from", sa.Date, nullable=False),  # Every earlier month's results are stored.
)

season_results = sa.Table(
    "season_results",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("month", sa.Date, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("rank", sa.Integer, nullable=False),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("deals", sa.Integer, nullable=False),
    sa.Index("season_results_by_member", "user_id", "guild_id"),
)
