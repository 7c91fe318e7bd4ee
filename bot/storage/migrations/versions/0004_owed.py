"""Release 2.0."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "solitaires",
        sa.Column("is_private", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    # A free game that no public message is known to show may have been begun in private.
    op.execute(
        "UPDATE solitaires SET is_private = true "
        "WHERE status = 'playing' AND day IS NULL AND shown_in IS NULL"
    )
