"""Release 2.0: one table of owed work in place of timers and claims, one post a day, and cups."""

import time
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Text, Number, Moment, Flag = sa.Text(), sa.Integer(), sa.BigInteger(), sa.Boolean()

_IS_OWED_A_PING = "awaits_result AND contest_id IN (SELECT id FROM contests WHERE phase = 'over')"
_DROPPED = {
    "solitaires": ["as_text"],
    "players": ["has_hinted"],
    "contests": ["next_id"],
    "guilds": ["recap_retry_at"],
    "game_nights": ["last_day", "problem"],
    "champion_roles": ["month", "retry_at", "problem"],
}


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _add_cups()
    _owe_live_games()
    _owe_servers()
    _update_values()
    op.drop_column("daily_cards", "was_refused")
    _owe_unconfirmed_recaps()
    for table in "timers", "clocks", "claims":
        op.drop_table(table)
    for table, columns in _DROPPED.items():
        for column in columns:
            op.drop_column(table, column)


def _add_columns() -> None:
    op.add_column("solitaires", _required("is_private", Flag, sa.false()))
    op.add_column("solitaires", _required("is_unseen", Flag, sa.false()))
    op.add_column("guilds", _required("post_hour", Number, "9"))
    op.add_column("daily_cards", _required("has_recap", Flag, sa.false()))
    op.add_column("records", _required("cup_wins", Number, "0"))
    op.add_column("game_nights", sa.Column("skipped", Moment))
    op.add_column("duels", sa.Column("seat_to_call", Number))
    op.add_column("role_holders", sa.Column("given_at", Moment))
    op.add_column("role_holders", sa.Column("forgotten_at", Moment))


def _add_tables() -> None:
    op.create_table(
        "owed",
        _key("kind", Text),
        _key("subject"),
        _required("guild_id", Id),
        sa.Column("due_at", Moment),
        _required("is_urgent", Flag),
        _required("serial", Number),
        sa.Column("checked_at", Moment),
        sa.Column("failing_since", Moment),
        sa.Column("problem", Text),
        sa.Column("channel_id", Id),
    )
    op.create_index("owed_by_time", "owed", ["is_urgent", "due_at"])
    op.create_index("owed_by_guild", "owed", ["guild_id"])
    op.create_table(
        "sent_posts",
        _key("subject"),
        _key("topic", Text),
        _required("guild_id", Id),
        _required("channel_id", Id),
        _required("purpose", Text),
        _required("tried_at", Moment),
        sa.Column("message_id", Id),
    )
    op.create_table("shard_leaders", _key("shard", Number), _required("process", sa.BigInteger()))


def _add_cups() -> None:
    op.create_table(
        "cups",
        _key("id"),
        _required("guild_id", Id),
        _required("channel_id", Id),
        sa.Column("message_id", Id),
        _required("name", Text),
        _required("phase", Text),
        _required("deadline", Moment),
        _required("checked_at", Moment),
        _required("signup_hours", Number),
        _required("round_hours", Number),
        _required("round", Number),
        _required("revision", Number),
    )
    op.create_index("cups_by_guild", "cups", ["guild_id"])
    op.create_table(
        "cup_players",
        _key("cup_id"),
        _key("user_id"),
        _required("guild_id", Id),
        _required("joined_by", Id),
        sa.Column("seed", Number),
    )
    op.create_index("cup_players_by_member", "cup_players", ["user_id"])
    op.create_table(
        "cup_pairs",
        _key("cup_id"),
        _key("round", Number),
        _key("number", Number),
        _required("guild_id", Id),
        *(sa.Column(name, Id) for name in ("first_id", "second_id", "winner_id", "contest_id")),
        _required("is_decided", Flag),
        sa.Column("first_score", Number),
        sa.Column("second_score", Number),
    )
    op.create_index("cup_pairs_by_contest", "cup_pairs", ["contest_id"])


def _owe(rows: str) -> None:
    """`rows` selects a kind, a subject, a place, a time, the urgency and the clock's last tick."""
    op.execute(
        "INSERT INTO owed (serial, kind, subject, guild_id, due_at, is_urgent, checked_at) "
        f"SELECT 0, {rows} ON CONFLICT DO NOTHING"
    )


def _owe_live_games() -> None:
    _owe("kind, game_id, guild_id, 0, ticked_at IS NOT NULL, ticked_at FROM clocks WHERE true")
    _owe(
        "kind, game_id, guild_id, CASE WHEN is_shown AND ticked_at IS NULL "
        "THEN coalesce(due_at, 0) ELSE 0 END, ticked_at IS NOT NULL, ticked_at "
        "FROM timers WHERE true"
    )
    _owe(
        "'face-off', contest_id, guild_id, 0, false, NULL FROM solitaires WHERE " + _IS_OWED_A_PING
    )


def _owe_servers() -> None:
    _owe("'recap', id, id, 0, false, NULL FROM guilds WHERE recap_channel_id IS NOT NULL")
    _owe("'game night', guild_id, guild_id, 0, false, NULL FROM game_nights WHERE true")
    _owe("'champion role', guild_id, guild_id, 0, false, NULL FROM champion_roles WHERE true")


def _owe_unconfirmed_recaps() -> None:
    """A recap that was refused is due again. One in doubt is a post that must not ping again."""
    names = "id", "recap_channel_id", "recap_retry_at", "recap_problem"
    guilds = sa.table("guilds", sa.column("recap_day", sa.Date()), *map(sa.column, names))
    tx, tried_at = op.get_bind(), int(time.time()) - 600  # Longer ago than a nonce lasts.
    for row in tx.execute(guilds.select().where(guilds.c.recap_retry_at.is_not(None))).all():
        day_before = row.recap_day - timedelta(1)
        tx.execute(guilds.update().where(guilds.c.id == row.id).values(recap_day=day_before))
        if row.recap_channel_id and not row.recap_problem:
            post = f"{row.id}, {row.id}, '{row.recap_day + timedelta(1)}', {row.recap_channel_id}"
            op.execute(
                "INSERT INTO daily_cards (id, guild_id, day, channel_id, revision) "
                f"VALUES ({post}, 0) ON CONFLICT DO NOTHING"
            )
            op.execute(
                "INSERT INTO sent_posts (subject, topic, guild_id, channel_id, purpose, tried_at) "
                f"VALUES ({row.id}, 'first', {row.id}, {row.recap_channel_id}, 'news', {tried_at})"
            )
    op.execute("UPDATE guilds SET recap_problem = NULL WHERE recap_problem <> 'gone'")


def _update_values() -> None:
    op.execute("UPDATE guilds SET post_hour = 0 WHERE recap_day IS NOT NULL")
    op.execute("UPDATE duels SET rules = replace(rules, ' match', '') WHERE first_to > 1")
    op.execute("UPDATE contests SET since = deadline - 60 * minutes WHERE since IS NULL")
    # Release 1.2 has sent these players their reminder already.
    op.execute(
        "INSERT INTO sent_posts "
        "(subject, topic, guild_id, channel_id, purpose, tried_at, message_id) "
        "SELECT coalesce(series_id, id), 'reminder ' || CAST(deadline AS TEXT), guild_id, "
        "channel_id, 'warning', 0, 0 FROM duels WHERE status = 'playing' AND is_reminded"
    )
    # A free game that no public message is known to show may have been begun in private.
    op.execute(
        "UPDATE solitaires SET is_private = true "
        "WHERE status = 'playing' AND day IS NULL AND shown_in IS NULL"
    )


def _key(name: str, kind: TypeEngine[Any] = Id) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: TypeEngine[Any], default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)
