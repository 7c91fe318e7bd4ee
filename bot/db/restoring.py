"""Putting a backup in place of whatever a database holds."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from bot.db import backups, files, schema, transfer
from bot.db.database import Database, cause
from bot.db.refusals import BadDatabase

_OTHER_SESSIONS = sa.text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
)


def restore(backup: Path, database: Database, now: datetime) -> Path | None:
    """All or nothing. Returns where the former data was set aside, if there was any."""
    name = f"before-restore-{now.astimezone(UTC):%Y-%m-%d-%H%M%S}.db"
    try:
        revision = _check(backup, database)
        if file := database.file:
            with files.in_use(file, alone=True):
                return _to_file(backup, file, file.with_name(f"{file.stem}-{name}"))
        return _to_server(backup, revision, database, Path(f"blackjack-{name}").absolute())
    except (sa.exc.DatabaseError, sqlite3.Error, OSError) as error:
        raise BadDatabase(
            f"Nothing was restored ({cause(error)}). Check DATABASE_URL, and the room on the disk."
        ) from None


def _check(backup: Path, database: Database) -> str:
    """The revision of a sound backup."""
    if not backup.is_file():
        raise BadDatabase(f"There is no backup at {backup}. Name one of the .db files.")
    if database.file and database.file.resolve() == backup.resolve():
        raise BadDatabase(f"{backup} is the database itself. Name a backup.")
    files.check_readable(backup)
    files.check_sound(backup, thorough=True)
    with files.plain_transaction(backup) as reader:
        revision = schema.revision(reader)
    if revision is None:
        raise BadDatabase(f"{backup} holds none of the bot's tables. Name another backup.")
    return revision


def _to_file(backup: Path, file: Path, aside: Path) -> Path | None:
    """The former file is moved and never read, since it may be damaged."""
    with files.written_whole(file) as partial:
        with closing(Database(str(backup))) as source, closing(Database(str(partial))) as target:
            transfer.copy(source, target)
        had_data = file.exists()
        for ending in "", "-journal", "-wal", "-shm":
            if (present := Path(f"{file}{ending}")).exists():
                present.rename(f"{aside}{ending}").touch()  # Its 14 days begin now.
    return aside if had_data else None


def _to_server(backup: Path, revision: str, database: Database, aside: Path) -> Path | None:
    with database.transaction() as writer, files.plain_transaction(backup) as reader:
        if writer.execute(_OTHER_SESSIONS).first():
            raise BadDatabase(
                "The bot is running. Stop it first. Behind a pooler, its connections can linger "
                "for some minutes."
            )
        present = schema.revision(writer)
        if present:
            backups.export(writer, present, aside)
            transfer.drop_tables(writer)
        transfer.fill(reader, writer, revision)
        schema.upgrade(writer, schema.revisions()[-1])
    return aside if present else None
