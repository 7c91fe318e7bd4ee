"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "solitaires",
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
    )
    _index("solitaires_by_member", "user_id guild_id day", unique=True)
    _index("solitaires_by_day", "guild_id day status user_id score")
    _index("solitaires_open", "guild_id user_id", "status = 'playing' AND day IS NULL", unique=True)
    _index("solitaires_without_par", "id", "score IS NOT NULL AND par IS NULL")

    op.create_table(
        "duels",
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
    )
    _index("duels_by_pair", "player1 guild_id player2")
    _index("duels_by_player2", "player2")
    _index("duels_by_guild", "guild_id")
    _index("duels_live", "guild_id deadline", "status IN ('open', 'playing')")

    counts = "daily_games daily_points wins losses draws dealer_wins dealer_losses dealer_draws"
    op.create_table(
        "records",
        sa.Column("guild_id", Id, primary_key=True),
        sa.Column("user_id", Id, primary_key=True),
        *(sa.Column(n, sa.Integer, nullable=False, server_default="0") for n in counts.split()),
    )
    _index("records_by_member", "user_id")

    op.create_table(
        "guilds",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        sa.Column("timezone", sa.Text, nullable=False, server_default="UTC"),
        sa.Column("recap_channel_id", Id),
        sa.Column("recap_day", sa.Date),
        sa.Column("left_at", sa.BigInteger),
    )
    op.create_table(
        "deals",
        sa.Column("guild_id", Id, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("deck", sa.Text, nullable=False),
    )
    op.create_table(
        "spent_tries",
        sa.Column("guild_id", Id, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("mark", sa.Text, primary_key=True),
    )


def _index(name: str, columns: str, where: str | None = None, *, unique: bool = False) -> None:
    condition = sa.text(where) if where else None
    op.create_index(
        name,
        name.partition("_")[0],
        columns.split(),
        unique=unique,
        sqlite_where=condition,
        postgresql_where=condition,
    )
