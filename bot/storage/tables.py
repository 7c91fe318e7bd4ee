"""The schema. Ids are Discord's, and times are Unix seconds.

`guilds` has a row for every place, and `guild_id` names a place of any kind. Erasing a place or
a member finds their rows by the names `guild_id` and `user_id`.
"""

import sqlalchemy as sa

metadata = sa.MetaData()
# SQLite makes a primary key the row's own address only if it is spelt INTEGER.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# Queries repeat these conditions word for word, which lets them use the partial indexes.
OPEN_FREE_GAME = sa.text("status = 'playing' AND day IS NULL")
WITHOUT_PAR = sa.text("score IS NOT NULL AND par IS NULL")  # Only release 1.0 asks this.
UNASSESSED = sa.text("given_away IS NULL AND status IN ('finished', 'late')")
IN_CONTEST = sa.text("contest_id IS NOT NULL")
LIVE_DUEL = sa.text("status IN ('open', 'playing')")


def _partial(name: str, *columns: str, where: sa.TextClause, unique: bool = False) -> sa.Index:
    return sa.Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


def _flag(name: str, default: bool = False) -> sa.Column[bool]:
    return sa.Column(
        name, sa.Boolean, nullable=False, server_default=sa.true() if default else sa.false()
    )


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
    sa.Column("mode", sa.Text),  # Only for a party or challenge; `day` tells the others apart.
    sa.Column("contest_id", Id),
    sa.Column("round", sa.Integer),
    sa.Column("given_away", sa.Float),
    sa.Column("mistake", sa.Text),  # The kind of its costliest.
    _flag("missed_season"),
    sa.Index("solitaires_by_member", "user_id", "guild_id", "day", unique=True),
    sa.Index("solitaires_by_day", "guild_id", "day", "status", "user_id", "score"),
    _partial("solitaires_open", "guild_id", "user_id", where=OPEN_FREE_GAME, unique=True),
    _partial("solitaires_without_par", "id", where=WITHOUT_PAR),
    _partial("solitaires_unassessed", "id", where=UNASSESSED),
    _partial(
        "solitaires_in_contest", "contest_id", "round", "user_id", where=IN_CONTEST, unique=True
    ),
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
    sa.Column("locale", sa.Text),
    _flag("resigned"),
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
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
    _flag("is_server", default=True),
    _flag("has_bot", default=True),  # Still true after a removal, unless the place is used again.
    sa.Column("used_at", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("server_locale", sa.Text),
    sa.Column("language", sa.Text),
    _flag("is_private"),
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

contests = sa.Table(
    "contests",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("guild_id", Id, nullable=False),
    sa.Column("channel_id", Id, nullable=False),
    sa.Column("message_id", Id),
    sa.Column("host_id", Id),
    sa.Column("locale", sa.Text, nullable=False),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("deadline", sa.BigInteger, nullable=False),
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("minutes", sa.Integer, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("deck", sa.Text, nullable=False),
    sa.Column("next_id", Id),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Index("contests_by_guild", "guild_id"),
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


def numbers(text: str) -> tuple[int, ...]:
    """Read a column that lists numbers."""
    return tuple(map(int, text.split()))


def listed(values: tuple[object, ...]) -> str:
    return " ".join(map(str, values))
