"""Dated snapshots of either database, as SQLite files in a folder."""

import logging
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from bot import findings
from bot.db import files, partial, room, schema, transfer
from bot.db.database import Database, Transaction, cause
from bot.db.refusals import BadDatabase

log = logging.getLogger(__name__)

_NIGHT, _NIGHTS_KEPT = timedelta(hours=4), 7  # After midnight, UTC.


def write(database: Database, folder: Path, now: datetime) -> Path:
    """Save one consistent snapshot, at whatever revision the database is, whole or not at all."""
    target = folder.absolute() / _name_at(now)
    try:
        if database.file:
            _check_source(database.file)
        with transfer.reading(database) as reader:
            revision = schema.revision(reader)
            if revision is None:
                raise BadDatabase(
                    "The database holds none of the bot's tables. Check DATABASE_URL."
                )
            files.make_folder(folder, database.file)
            if not database.file:
                export(reader, revision, target)
        if database.file:  # Outside the reader's transaction, which holds up the bot's commits.
            files.snapshot(database.file, target, emptied=schema.transient_tables())
    except PermissionError:
        raise BadDatabase(
            f"No backup was written. {findings.shut_out_of(folder, 'write to')}"
        ) from None
    except (sa.exc.DatabaseError, sqlite3.Error, OSError) as error:
        raise BadDatabase(
            f"No backup was written ({cause(error)}). Check DATABASE_URL, and that "
            f"{folder} is a folder with room that you can write to."
        ) from None
    return target


def nightly(file: Path, now: datetime) -> None:
    """The running bot's own snapshot, unless it has made one since the small hours."""
    folder = room.nightly_folder(file)
    night = (now.astimezone(UTC) - _NIGHT).replace(hour=0, minute=0, second=0) + _NIGHT
    try:
        files.make_folder(folder, file, 0o700)
        if not room.has_room(file, copies=2):  # A damaged file must push out no good copy.
            files.check_sound(file, thorough=True)
        if not any(_name_at(night) <= old.name <= _name_at(now) for old in room.backups_in(folder)):
            # One copy is tonight's, and the other is the file's own room.
            room.make_room(file, copies=2)
            if not room.has_room(file):
                raise BadDatabase("The disk is nearly full. Give it more room.")
            files.snapshot(file, folder / _name_at(now), emptied=schema.transient_tables())
            prune(folder / _name_at(now), _NIGHTS_KEPT, in_use=file)
        room.make_room(file, copies=1)
    except (BadDatabase, sqlite3.Error, OSError) as error:
        log.warning("No nightly backup was written to %s: %s", folder, error)


def tidy(file: Path, now: int) -> None:
    """Delete the copies of a file that are half written, or too old to keep."""
    for folder in file.parent, room.nightly_folder(file):
        partial.sweep(folder)
    room.drop_old_copies(file, now)


def _name_at(moment: datetime) -> str:
    return f"blackjack-{moment.astimezone(UTC):%Y-%m-%d-%H%M%S}.db"


def prune(latest: Path, keep: int, *, in_use: Path | None) -> list[Path]:
    """Delete the oldest snapshots beside `latest` until `keep` are left. Returns those deleted."""
    spared = {latest.resolve()}
    if in_use:  # The bot may be running on a restored snapshot, where it lies.
        spared.add(in_use.resolve())
    others = [
        old for old in reversed(room.backups_in(latest.parent)) if old.resolve() not in spared
    ]
    surplus = others[keep - 1 :]
    for path in surplus:
        path.unlink(missing_ok=True)
    return surplus


def _check_source(file: Path) -> None:
    files.check_readable(file)
    if not file.is_file():
        raise BadDatabase(
            f"There is no database at {file}. Run this in the bot's folder, or set DATABASE_URL."
        )


def export(reader: Transaction, revision: str, target: Path) -> None:
    with partial.written_whole(target) as copy, files.plain_transaction(copy) as writer:
        transfer.fill(reader, writer, revision)
