"""Bringing a database up to this release's schema."""

import logging
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.storage.database import Database, Transaction, cause, lock
from bot.storage.urls import BadDatabase

log = logging.getLogger(__name__)
_LOCK = -1  # Other locks are keyed by Discord's ids, which are never negative.


def _config() -> Config:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def is_current(tx: Transaction) -> bool:
    """Whether the schema is this release's. One from a newer release is refused."""
    scripts = ScriptDirectory.from_config(_config())
    found = MigrationContext.configure(tx).get_current_revision()
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise BadDatabase(
            "The database was written by a newer release, so it was left untouched. "
            "Upgrade the bot, or point DATABASE_URL at another database."
        )
    return found == scripts.get_current_head()


def migrate(database: Database) -> None:
    """Apply the missing migrations in one transaction, one process at a time."""
    try:
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        with database.transaction() as tx:
            lock(tx, _LOCK)
            if is_current(tx):
                return
            config = _config()
            config.attributes["connection"] = tx
            command.upgrade(config, "head")
    except (sa.exc.DatabaseError, OSError) as error:
        raise BadDatabase(
            f"The database cannot be set up ({cause(error)}). Check its address."
        ) from None
    log.info("Migrated the database.")
