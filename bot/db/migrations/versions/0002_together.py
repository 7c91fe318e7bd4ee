"""Release 1.1. It only adds, so that a 1.0 process can go on running during the deploy."""

import time
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_DISCORD_EPOCH = 1_420_070_400


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _fill_places()
    _fill_players()


def _add_columns() -> None:
    additions = {
        "solitaires": [
            _optional("mode", sa.Text()),
            _optional("contest_id", Id),
            _optional("round", sa.Integer()),
            _optional("given_away", sa.Float()),
            _optional("mistake", sa.Text()),
            _required("missed_season", sa.Boolean(), sa.false()),
        ],
        "duels": [
            _optional("locale", sa.Text()),
            _required("resigned", sa.Boolean(), sa.false()),
            _required("revision", sa.Integer(), "0"),
        ],
        "guilds": [
            _required("is_server", sa.Boolean(), sa.true()),
            _required("has_bot", sa.Boolean(), sa.true()),
            _required("used_at", sa.BigInteger(), "0"),
            _optional("server_locale", sa.Text()),
            _optional("language", sa.Text()),
            _required("is_private", sa.Boolean(), sa.false()),
            _required("duel_rules", sa.Text(), "Classic"),
            _required("fixed_ends", sa.Text(), ""),
            _required("short_days", sa.Text(), ""),
            _optional("recap_retry_at", sa.BigInteger()),
            _optional("recap_problem", sa.Text()),
        ],
    }
    for table, columns in additions.items():
        for column in columns:
            op.add_column(table, column)
    _index("solitaires_unassessed", "id", "given_away IS NULL AND status IN ('finished', 'late')")
    _index("solitaires_in_contest", "contest_id round user_id", "contest_id IS NOT NULL", True)


def _add_tables() -> None:
    text, number, moment, flag = sa.Text(), sa.Integer(), sa.BigInteger(), sa.Boolean()
    op.create_table(
        "members",
        _key("guild_id"),
        _key("user_id"),
        _required("name", text),
        _required("locale", text),
    )
    _index("members_by_user", "user_id")
    op.create_table(
        "players",
        _key("user_id"),
        _required("as_text", flag),
        _required("games", number),
        _required("has_hinted", flag),
    )
    op.create_table("unranked", _key("guild_id"), _key("user_id"))
    op.create_table(
        "contests",
        _key("id"),
        _required("mode", text),
        _required("guild_id", Id),
        _required("channel_id", Id),
        _optional("message_id", Id),
        _optional("host_id", Id),
        _required("locale", text),
        _required("phase", text),
        _required("deadline", moment),
        _required("rounds", number),
        _required("minutes", number),
        _required("round", number),
        _required("deck", text),
        _optional("next_id", Id),
        _required("revision", number),
    )
    _index("contests_by_guild", "guild_id")
    op.create_table(
        "entrants",
        _key("contest_id"),
        _key("user_id"),
        _required("guild_id", Id),
        _required("joined_by", Id),
        _required("is_away", flag),
    )
    _index("entrants_by_member", "user_id guild_id")
    op.create_table(
        "clocks",
        _key("game_id"),
        _required("kind", text),
        _required("guild_id", Id),
        _required("revision", number),
        _required("is_shown", flag),
        _optional("deadline", moment),
        _optional("ticked_at", moment),
    )
    op.create_table(
        "runs",
        _key("user_id"),
        _key("guild_id"),
        _required("puzzle_id", Id),
        _required("deck", text),
        _required("moves", text),
        _optional("game_id", Id),
        _required("right_slots", text),
        _optional("picked", number),
        _required("length", number),
        _required("best", number),
    )
    op.create_table(
        "mistakes",
        _key("game_id"),
        sa.Column("move", number, primary_key=True),
        _required("guild_id", Id),
        _required("user_id", Id),
        _required("due_at", moment),
    )
    _index("mistakes_by_member", "user_id due_at")


def _fill_places() -> None:
    """Servers that have only the commands had no row, or one that called them removed."""
    for table in "solitaires", "duels":
        op.execute(
            f"INSERT INTO guilds (id, has_bot) SELECT DISTINCT guild_id, false FROM {table} "
            "WHERE guild_id <> 0 AND guild_id NOT IN (SELECT id FROM guilds)"
        )
        # A game's id holds the millisecond at which it began, above its lowest 22 bits.
        op.execute(
            "UPDATE guilds SET has_bot = false, left_at = NULL WHERE left_at IS NOT NULL "
            f"AND EXISTS (SELECT 1 FROM {table} game WHERE game.guild_id = guilds.id "
            f"AND (game.id >> 22) / 1000 + {_DISCORD_EPOCH} > guilds.left_at)"
        )
    op.execute(f"UPDATE guilds SET used_at = {int(time.time())}")


def _fill_players() -> None:
    """Text mode belonged to each game. A member keeps that of their latest."""
    op.execute(
        "INSERT INTO players (user_id, as_text, games, has_hinted) "
        "SELECT user_id, coalesce(max(CASE WHEN as_text THEN id END) = max(id), false), "
        "count(score), false FROM solitaires GROUP BY user_id"
    )


def _key(name: str) -> sa.Column[Any]:
    return sa.Column(name, Id, primary_key=True, autoincrement=False)


def _required(name: str, kind: TypeEngine[Any], default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _optional(name: str, kind: TypeEngine[Any]) -> sa.Column[Any]:
    return sa.Column(name, kind)


def _index(name: str, columns: str, where: str | None = None, unique: bool = False) -> None:
    condition = sa.text(where) if where else None
    table = name.partition("_")[0]
    op.create_index(
        name,
        table,
        columns.split(),
        unique=unique,
        sqlite_where=condition,
        postgresql_where=condition,
    )
