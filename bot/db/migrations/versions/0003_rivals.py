"""Release 1.2. It adds what a 1.1 process can ignore, so that one can run during the deploy."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Text, Number, Moment, Flag = sa.Text(), sa.Integer(), sa.BigInteger(), sa.Boolean()
Day = sa.Date()


def upgrade() -> None:
    _add_columns()
    _add_live_tables()
    _add_server_tables()
    _time_old_duels()
    op.drop_index("solitaires_without_par", "solitaires")  # Only release 1.0 used it.


def _add_columns() -> None:
    additions: dict[str, list[sa.Column[Any]]] = {
        "solitaires": [
            sa.Column("moved_at", Moment),
            sa.Column("shown_in", Text),
            _required("awaits_result", Flag, sa.false()),
        ],
        "contests": [
            sa.Column("since", Moment),
            sa.Column("cut_at", Moment),
            sa.Column("role_id", Id),
            sa.Column("guest_id", Id),
            sa.Column("winner_id", Id),
            sa.Column("defender_id", Id),
        ],
        "duels": [
            sa.Column("series_id", Id),
            _required("is_reminded", Flag, sa.false()),
            _required("first_to", Number, "1"),
            _required("hands_won1", Number, "0"),
            _required("hands_won2", Number, "0"),
            sa.Column("declined_by", Number),
        ],
        "guilds": [
            _required("first_to", Number, "1"),
            _required("wants_daily_card", Flag, sa.true()),
        ],
        "records": [
            _required(name, Number, "0")
            for name in ("faceoff_wins", "faceoff_losses", "faceoff_draws", "night_wins")
        ],
    }
    for table, columns in additions.items():
        for column in columns:
            op.add_column(table, column)
    is_live = sa.text("phase IN ('lobby', 'playing', 'reveal')")
    op.create_index(
        "contests_live", "contests", ["channel_id"], sqlite_where=is_live, postgresql_where=is_live
    )


def _add_live_tables() -> None:
    op.create_table(
        "timers",
        _key("game_id"),
        _required("kind", Text),
        _required("guild_id", Id),
        _required("revision", Number),
        _required("is_shown", Flag),
        sa.Column("due_at", Moment),
        sa.Column("ticked_at", Moment),
    )
    op.create_table(
        "tokens",
        _key("series_id"),
        _key("interaction_id"),
        _key("message_id"),
        _required("guild_id", Id),
        _required("user_id", Id),
        _required("is_private", Flag),
        _required("page", Number),
        _required("expires_at", Moment),
        _required("sealed", Text),
    )
    op.create_table(
        "claims",
        _key("series_id"),
        _key("user_id"),
        _key("topic", Text),
        _required("guild_id", Id),
        _required("expires_at", Moment),
    )


def _add_server_tables() -> None:
    op.create_table(
        "daily_cards",
        _key("id"),
        _required("guild_id", Id),
        _required("day", Day),
        _required("channel_id", Id),
        sa.Column("message_id", Id),
        _required("revision", Number),
        _required("was_refused", Flag),
    )
    op.create_index("daily_cards_by_day", "daily_cards", ["guild_id", "day"], unique=True)
    op.create_table("reminders", _key("guild_id"), _key("user_id"), _required("asked_on", Day))
    op.create_table(
        "game_nights",
        _key("guild_id"),
        _required("channel_id", Id),
        _required("weekday", Number),
        _required("minute_of_day", Number),
        _required("deals", Number),
        _required("minutes", Number),
        sa.Column("role_id", Id),
        sa.Column("last_day", Day),
        sa.Column("problem", Text),
    )
    op.create_table(
        "champion_roles",
        _key("guild_id"),
        sa.Column("role_id", Id),
        sa.Column("month", Day),
        sa.Column("retry_at", Moment),
        sa.Column("problem", Text),
    )
    op.create_table("role_holders", _key("guild_id"), _key("user_id"), _key("role_id"))
    op.create_table("seasons", _key("guild_id"), _required("open_from", Day))
    op.create_table(
        "season_results",
        _key("guild_id"),
        _key("month", Day),
        _key("user_id"),
        _required("rank", Number),
        _required("points", Number),
        _required("deals", Number),
    )
    op.create_index("season_results_by_member", "season_results", ["user_id", "guild_id"])


def _time_old_duels() -> None:
    """Live duels from release 1.0 have no clock. A turn under way has stood still since then."""
    op.execute(
        "INSERT INTO timers (game_id, kind, guild_id, revision, is_shown, due_at, ticked_at) "
        "SELECT id, 'duel', guild_id, revision, false, deadline, "
        "CASE WHEN status = 'playing' THEN 1 END FROM duels "
        "WHERE status IN ('open', 'playing') AND id NOT IN (SELECT game_id FROM clocks)"
    )


def _key(name: str, kind: TypeEngine[Any] = Id) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: TypeEngine[Any], default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)
