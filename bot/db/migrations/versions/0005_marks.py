"""Release 2.1: when each game ended, the marks that it earned, and who was lately forgotten."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_BEGAN_AT = "id / 4194304000 + 1420070400"  # Discord's ids begin with their time.


def upgrade() -> None:
    _add_endings()
    _add_marks()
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


def _add_marks() -> None:
    """Each old game keeps the marks that release 2.0 showed for it."""
    _add_flag("solitaires", "is_best")
    _add_flag("solitaires", "is_first_win")
    _add_flag("duels", "is_first_win")
    op.execute(
        "UPDATE solitaires SET is_best = true WHERE id IN (SELECT id FROM ("
        "SELECT id, score, max(score) OVER (PARTITION BY guild_id, user_id ORDER BY id "
        "ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS best FROM solitaires "
        "WHERE status IN ('finished', 'late') AND NOT hinted AND coalesce(mode, '') <> 'challenge'"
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


def _add_flag(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
