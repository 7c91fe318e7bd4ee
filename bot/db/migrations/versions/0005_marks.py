"""Release 2.1: stored marks, who was forgotten or has left, and fair cups, nights and posts."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_BEGAN_AT = "id / 4194304000 + 1420070400"  # Discord's ids begin with their time.


def upgrade() -> None:
    _add_endings()
    _add_modes()
    _add_marks()
    _change_duels()
    _change_cups()
    _change_nights()
    _change_posts()
    _add_flag("unranked", "has_left")
    op.add_column("members", sa.Column("username", sa.Text))
    op.add_column("shard_leaders", sa.Column("seen_at", sa.BigInteger))
    _owe("'roll call', id, id FROM guilds WHERE is_server AND has_bot")
    _owe("'par', contest_id, guild_id FROM solitaires WHERE status = 'timed out' AND par IS NULL")
    op.create_table(
        "forgotten",
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("forgotten_at", sa.BigInteger, nullable=False),
    )


def _add_endings() -> None:
    """Earlier releases did not store when a game ended, so its beginning stands in for that."""
    ended = {"solitaires": "score IS NOT NULL", "duels": "status = 'over'"}
    for table, condition in (ended | {"contests": "phase = 'over'"}).items():
        op.add_column(table, sa.Column("ended_at", sa.BigInteger))
        op.execute(f"UPDATE {table} SET ended_at = {_BEGAN_AT} WHERE {condition}")


def _add_modes() -> None:
    """A game must be understood even while the feature that began it is switched off."""
    _add_flag("solitaires", "is_unrecorded")
    op.execute("UPDATE solitaires SET is_unrecorded = true WHERE mode = 'challenge'")
    op.execute("UPDATE solitaires SET mode = 'daily' WHERE day IS NOT NULL")
    op.create_table(
        "features_off",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("since", sa.BigInteger, nullable=False),
    )


def _add_marks() -> None:
    """Each old game keeps the marks that release 2.0 showed for it."""
    _add_flag("solitaires", "is_best")
    _add_flag("solitaires", "is_first_win")
    _add_flag("duels", "is_first_win")
    op.add_column("solitaires", sa.Column("usual", sa.Integer))
    op.add_column("solitaires", sa.Column("new_usual", sa.Integer))
    op.execute(
        "UPDATE solitaires SET is_best = true WHERE id IN (SELECT id FROM ("
        "SELECT id, score, max(score) OVER (PARTITION BY guild_id, user_id ORDER BY id "
        "ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS best FROM solitaires "
        "WHERE status IN ('finished', 'late') AND NOT hinted AND NOT is_unrecorded"
        ") AS games WHERE score > best)"
    )
    op.execute(
        "UPDATE solitaires SET is_first_win = true WHERE mode IN ('face-off', 'cup pair') "
        "AND (contest_id, user_id) IN (SELECT min(id), winner_id FROM contests "
        "WHERE winner_id IS NOT NULL GROUP BY guild_id, winner_id)"
    )
    op.execute(
        "UPDATE duels SET is_first_win = true WHERE id IN (SELECT min(id) FROM duels "
        "WHERE winner IS NOT NULL AND (dealer_seat IS NULL "
        "OR winner = CASE dealer_seat WHEN 1 THEN player2 ELSE player1 END) "
        "GROUP BY guild_id, winner)"
    )


def _change_duels() -> None:
    counts = [("duels", name) for name in ("changes_of_terms", "run", "ended_run")]
    for table, name in *counts, ("records", "best_table_run"):
        op.add_column(table, sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.add_column("duels", sa.Column("run_seat", sa.Integer))
    op.create_table(
        "table_wins",
        sa.Column("duel_id", Id, primary_key=True, autoincrement=False),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("channel_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("beaten_id", Id),
        sa.Column("played_at", sa.BigInteger, nullable=False),
    )
    op.create_index("table_wins_by_member", "table_wins", ["user_id"])
    op.create_table(
        "invitation_pings",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("invited_id", Id),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
        sa.Column("is_decline", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("invitation_pings_by_inviter", "invitation_pings", ["user_id", "guild_id"])


def _change_cups() -> None:
    _add_flag("cups", "is_out_of_reach")
    _add_flag("cup_players", "has_left")
    op.add_column("cups", sa.Column("champion_id", Id))
    op.add_column("cup_pairs", sa.Column("ending", sa.Text))
    op.add_column("cup_pairs", sa.Column("ended_by", Id))
    op.execute(
        "UPDATE cups SET champion_id = (SELECT max(winner_id) FROM cup_pairs "
        "WHERE cup_id = cups.id AND round = cups.round) WHERE phase = 'over'"
    )
    op.execute(
        "UPDATE cup_pairs SET ending = CASE WHEN contest_id IS NULL THEN 'bye' "
        "WHEN first_id IS NULL OR second_id IS NULL THEN 'left' "
        "WHEN first_score IS NULL OR second_score IS NULL THEN 'no-show' "
        "ELSE 'played' END WHERE is_decided"
    )
    op.execute(
        "UPDATE contests SET ended_at = deadline, winner_id = (SELECT max(winner_id) "
        "FROM cup_pairs WHERE contest_id = contests.id) "
        "WHERE mode = 'cup pair' AND phase = 'lapsed'"
    )
    op.execute(
        "UPDATE sent_posts SET topic = topic || ' in ' || CAST(channel_id AS TEXT) "
        "WHERE subject IN (SELECT id FROM cups) AND topic LIKE 'round %'"
    )
    # A pair that was decided before the upgrade is old news, so it counts as announced.
    op.execute(
        "INSERT INTO sent_posts (subject, topic, guild_id, channel_id, purpose, tried_at, "
        "message_id) SELECT cup_id, 'pair ' || CAST(round AS TEXT) || ' ' || CAST(number AS TEXT), "
        "guild_id, 0, 'news', 0, 0 FROM cup_pairs WHERE is_decided"
    )


def _change_nights() -> None:
    """A skip was the start of one night, and becomes the Monday of that night's week."""
    op.add_column("contests", sa.Column("moved_to", Id))
    op.add_column("game_nights", sa.Column("skipped_week", sa.Date))
    op.add_column("game_nights", sa.Column("changed_at", sa.BigInteger))
    tx = op.get_bind()
    skips = "SELECT guild_id, skipped, minute_of_day, timezone FROM game_nights"
    query = sa.text(f"{skips} JOIN guilds ON id = guild_id WHERE skipped IS NOT NULL")
    for place_id, start, minutes, zone in tx.execute(query).all():
        day = (datetime.fromtimestamp(start, ZoneInfo(zone)) - timedelta(minutes=minutes)).date()
        monday = day - timedelta(day.weekday())
        op.execute(f"UPDATE game_nights SET skipped_week = '{monday}' WHERE guild_id = {place_id}")
    op.drop_column("game_nights", "skipped")


def _change_posts() -> None:
    """Private solo games used to hide today's scores too, so those servers keep them hidden."""
    op.execute("UPDATE guilds SET wants_daily_card = false WHERE is_private")
    op.add_column("guilds", sa.Column("posts_since", sa.Date))
    op.drop_index("daily_cards_by_day", "daily_cards")
    op.create_index("daily_cards_by_day", "daily_cards", ["guild_id", "day"])


def _owe(rows: str) -> None:
    """`rows` selects a kind, a subject and a place."""
    op.execute(
        "INSERT INTO owed (serial, due_at, is_urgent, kind, subject, guild_id) "
        f"SELECT DISTINCT 0, 0, false, {rows} ON CONFLICT DO NOTHING"
    )


def _add_flag(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
