"""Bringing a database up to this release's schema."""

import logging
from pathlib import Path

import sqlalchemy as sa

from bot.storage.database import Database, Transaction, cause, lock
from bot.storage.urls import BadDatabase

log = logging.getLogger(__name__)
_MIGRATIONS = Path(__file__).with_name("migrations")  # Each is named <revision>_<what>.py.
_LOCK = -1  # Other locks are keyed by Discord's ids, which are never negative.


def is_current(tx: Transaction) -> bool:
    """Whether the schema is this release's. One from a newer release is refused."""
    known = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
    found = None
    if sa.inspect(tx).has_table("alembic_version"):
        found = tx.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found and found not in known:
        raise BadDatabase(
            "The database was written by a newer release, so it was left untouched. "
            "Upgrade the bot, or point DATABASE_URL at another database."
        )
    return found == known[-1]


def migrate(database: Database) -> None:
    """Apply the missing migrations in one transaction, one process at a time."""
    try:
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        with database.transaction() as tx:
            lock(tx, _LOCK)
            if is_current(tx):
                return
            _upgrade(tx)
    except (sa.exc.DatabaseError, OSError) as error:
        raise BadDatabase(
            f"The database cannot be set up ({cause(error)}). Check its address."
        ) from None
    log.info("Migrated the database.")


def _upgrade(tx: Transaction) -> None:
    from alembic import command, config  # It takes 10 MB, and most starts have no use for it.

    settings = config.Config(attributes={"connection": tx})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
