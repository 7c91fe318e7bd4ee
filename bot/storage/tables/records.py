"""Each member's running counts."""

import sqlalchemy as sa

from bot.storage.tables.columns import Id, count, metadata

COUNTS = (
    *("daily_games", "daily_points"),
    *("wins", "losses", "draws"),
    *("dealer_wins", "dealer_losses", "dealer_draws"),
    *("faceoff_wins", "faceoff_losses", "faceoff_draws"),
    "night_wins",
)
records = sa.Table(
    "records",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    *(count(name) for name in COUNTS),
    sa.Index("records_by_member", "user_id"),
)
