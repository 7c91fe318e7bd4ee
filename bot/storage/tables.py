"""The schema. Ids are Discord's; times are Unix seconds; a DM is server 0."""

import sqlalchemy as sa

metadata = sa.MetaData()
# SQLite makes a primary key the row's own address only if it is spelt INTEGER.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# Queries repeat these conditions word for word, which lets them use the partial indexes.
OPEN_FREE_GAME = sa.text("status = 'playing' AND day IS NULL")
WITHOUT_PAR = sa.text("score IS NOT NULL AND par IS NULL")
LIVE_DUEL = sa.text("status IN ('open', 'playing')")


def _partial(name: str, *columns: str, where: sa.TextClause, unique: bool = False) -> sa.Index:
    return sa.Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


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
    sa.Column("as_text", sa.Boolean, nullable=False),
    sa.Column("hinted", sa.Boolean, nullable=False),
    sa.Column("score", sa.Integer),
    sa.Column("par", sa.Integer),
    sa.Column("shared_by", Id),
    sa.Index("solitaires_by_member", "user_id", "guild_id", "day", unique=True),
    sa.Index("solitaires_by_day", "guild_id", "day", "status", "user_id", "score"),
    _partial("solitaires_open", "guild_id", "user_id", where=OPEN_FREE_GAME, unique=True),
    _partial("solitaires_without_par", "id", where=WITHOUT_PAR),
)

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
    sa.Index("duels_by_pair", "player1", "guild_id", "player2"),
    sa.Index("duels_by_player2", "player2"),
    sa.Index("duels_by_guild", "guild_id"),
    _partial("duels_live", "guild_id", "deadline", where=LIVE_DUEL),
)

COUNTS = (
    *("daily_games", "daily_points"),
    *("wins", "losses", "draws"),
    *("dealer_wins", "dealer_losses", "dealer_draws"),
)
records = sa.Table(
    "records",
    metadata,
    sa.Column("guild_id", Id, primary_key=True),
    sa.Column("user_id", Id, primary_key=True),
    *(sa.Column(name, sa.Integer, nullable=False, server_default="0") for name in COUNTS),
    sa.Index("records_by_member", "user_id"),
)

guilds = sa.Table(
    "guilds",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("timezone", sa.Text, nullable=False, server_default="UTC"),
    sa.Column("recap_channel_id", Id),
    sa.Column("recap_day", sa.Date),
    sa.Column("left_at", sa.BigInteger),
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
