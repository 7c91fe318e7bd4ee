"""Putting a backup in place of whatever a database holds."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from bot.db import backups, carrying, files, schema, transfer
from bot.db.database import Database, Transaction, cause
from bot.db.partial import written_whole
from bot.db.refusals import BadDatabase

_OTHER_SESSIONS = sa.text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
)


# Runs in the restored data, with the members who have been forgotten since its backup.
Settle = Callable[[Transaction, list[int]], None]


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None  # Where the former data is, if there was any.
    # False unless the former data could be read, and went back to the backup.
    has_carried_over: bool


def restore(backup: Path, database: Database, now: datetime, settle: Settle) -> Restored:
    """All or nothing."""
    name = f"before-restore-{now.astimezone(UTC):%Y-%m-%d-%H%M%S}.db"
    try:
        revision = _check(backup, database)
        if file := database.file:
            with files.in_use(file, alone=True):
                return _to_file(backup, file, file.with_name(f"{file.stem}-{name}"), settle)
        return _to_server(backup, revision, database, Path(f"blackjack-{name}").absolute(), settle)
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


def _carried_from(file: Path) -> carrying.Carried | None:
    """None if the file is missing, empty or damaged."""
    try:
        files.check_readable(file)
        with files.plain_transaction(file) as present:
            carried = carrying.read(present) if schema.revision(present) else None
            present.rollback()
            return carried
    except (BadDatabase, sa.exc.DatabaseError, sqlite3.Error, UnicodeDecodeError):
        return None


def _to_file(backup: Path, file: Path, aside: Path, settle: Settle) -> Restored:
    carried = _carried_from(file)
    with written_whole(file) as partial:
        with closing(Database(str(backup))) as source, closing(Database(str(partial))) as target:
            transfer.copy(source, target)
            with target.transaction() as restored:
                has_carried_over = _carry_over(restored, carried, settle)
        files.give_to_owner_of(file, partial)
        had_data = file.exists()
        for ending in "", "-journal", "-wal", "-shm":
            if (present := Path(f"{file}{ending}")).exists():
                present.rename(f"{aside}{ending}").touch()  # Its 14 days begin now.
    return Restored(aside if had_data else None, has_carried_over)


def _to_server(
    backup: Path, revision: str, database: Database, aside: Path, settle: Settle
) -> Restored:
    with database.transaction() as writer, files.plain_transaction(backup) as reader:
        if writer.execute(_OTHER_SESSIONS).first():
            raise BadDatabase(
                "The bot is running. Stop it first. Behind a pooler, its connections can linger "
                "for some minutes."
            )
        carried = None
        if present := schema.revision(writer):
            backups.export(writer, present, aside)
            carried = carrying.read(writer)
            transfer.drop_tables(writer)
        transfer.fill(reader, writer, revision)
        schema.upgrade(writer, schema.revisions()[-1])
        return Restored(aside if present else None, _carry_over(writer, carried, settle))


def _carry_over(restored: Transaction, carried: carrying.Carried | None, settle: Settle) -> bool:
    if carried is None:
        return False
    is_sequel = carrying.is_sequel(restored, carried)
    settle(restored, carrying.write(restored, carried))
    return is_sequel
