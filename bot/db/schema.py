"""Bringing a database up to this release's schema."""

import logging
import sqlite3
from pathlib import Path

import sqlalchemy as sa

from bot.db import files, grants
from bot.db.database import Database, Transaction, cause, lock
from bot.db.refusals import BadDatabase
from bot.db.tables.columns import metadata

log = logging.getLogger(__name__)
_MIGRATIONS = Path(__file__).with_name("migrations")  # Each is named <revision>_<what>.py.
_LOCK = -1  # Other locks are keyed by Discord's ids, which are never negative.
_HALLMARK = "solitaires"  # Every release has this table, and no other application is likely to.


def revisions() -> list[str]:
    """Every revision of the schema, oldest first."""
    return sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))


def transient_tables() -> set[str]:
    """The tables whose rows matter for minutes only, and belong in no backup or copy."""
    return {name for name, table in metadata.tables.items() if table.info.get("is_transient")}


def revision(tx: Transaction) -> str | None:
    """The database's revision, or None if it is new. One that we cannot use is refused."""
    tables = set(sa.inspect(tx).get_table_names())
    found: list[str] = []
    if "alembic_version" in tables:
        found = list(tx.scalars(sa.text("SELECT version_num FROM alembic_version")))
    if not found and tables.isdisjoint(metadata.tables):
        return None
    if len(found) != 1 or _HALLMARK not in tables:
        raise BadDatabase(
            "The database belongs to another application, so it was left untouched. "
            "Give the bot a database of its own."
        )
    if found[0] not in revisions():
        raise BadDatabase(
            "The database was written by a newer release, so it was left untouched. "
            "Upgrade the bot, or point DATABASE_URL at another database."
        )
    if found[0] == revisions()[-1] and (missing := sorted(set(metadata.tables) - tables)):
        raise BadDatabase(f"The database has lost its table {missing[0]}. Restore a backup.")
    return found[0]


def migrate(database: Database) -> None:
    """Check the database, then apply the missing migrations, one process at a time."""
    try:
        if database.file:
            database.close()  # An earlier try may have left a connection open.
            _prepare(database.file)
        # On SQLite, any transaction but a snapshot would shut out the process that we replace.
        with database.transaction(snapshot=bool(database.file)) as tx:
            found = revision(tx)
            grants.check_writable(tx, creating=found is None)
            if found == revisions()[-1] and not grants.openings(tx):
                return
        with database.transaction() as tx:
            lock(tx, _LOCK)
            found = revision(tx)
            if database.file and found and found != revisions()[-1]:
                _back_up(database.file)
            if found is None:
                _create(tx)
            upgrade(tx, revisions()[-1])
        if database.file and found:
            files.compact(database.file)
    except (sa.exc.DatabaseError, sqlite3.Error, OSError) as error:
        raise BadDatabase(
            f"The database cannot be set up ({cause(error)}). Check its address."
        ) from None
    if found != revisions()[-1]:
        log.info("Migrated the database.")


def _create(tx: Transaction) -> None:
    """Build a new database from the declared tables, which spares the process Alembic's memory."""
    version = sa.Column("version_num", sa.String(32), primary_key=True)
    versions = sa.Table("alembic_version", sa.MetaData(), version)
    metadata.create_all(tx)
    versions.create(tx, checkfirst=True)
    tx.execute(versions.insert().values(version_num=revisions()[-1]))


def upgrade(tx: Transaction, target: str) -> None:
    """Apply the migrations up to `target`, and close the tables to strangers."""
    if revision(tx) != target:
        from alembic import command, config  # It takes 10 MB, and most starts have no use for it.

        settings = config.Config(attributes={"connection": tx})
        settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, target)
    grants.close(tx)


def _prepare(file: Path) -> None:
    files.check_writable(file)
    if file.exists():
        files.check_sound(file, thorough=False)
    files.make_private(file)


def _back_up(file: Path) -> None:
    target = file.with_name(f"{file.stem}-before-{revisions()[-1]}.db")
    try:
        files.snapshot(file, target, emptied=transient_tables())
    except (sqlite3.Error, OSError) as error:
        raise BadDatabase(
            f"The database was not migrated, because it could not be backed up first ({error}). "
            f"Make room for a copy in {file.parent}."
        ) from None
    log.info("Backed the database up to %s before migrating it.", target)
