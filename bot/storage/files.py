"""A SQLite file as a file: whether it is sound, whether it can be written, and copies of it."""

import os
import sqlite3
import tempfile
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from bot import access
from bot.storage.refusals import BadDatabase

_QUICK_TO_READ = 32 << 20  # Bytes. Checking every page of a larger file would slow the start.
_LOGGING, _NOT_LOGGING = b"\2\2", b"\1\1"  # In bytes 18 and 19 of the file.
_RESTORE = "Stop the bot, move the file and any -wal and -shm files aside, and restore a backup."


def check_sound(file: Path, *, thorough: bool) -> None:
    """Refuse a damaged file. Unless `thorough`, only the ends of a large one's tables are read."""
    with _opened(file) as connection:
        if thorough or file.stat().st_size <= _QUICK_TO_READ:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise BadDatabase(f"{file} is damaged. {_RESTORE}")
            return
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE '%ROWID%'"
        for (name,) in connection.execute(tables).fetchall():
            table = '"' + name.replace('"', '""') + '"'
            for end in "ASC", "DESC":
                connection.execute(f"SELECT * FROM {table} ORDER BY rowid {end} LIMIT 1").fetchall()


def check_readable(file: Path) -> None:
    """Refuse a file that is closed to this user, or that lies beside another file's log.

    Call this before connecting: SQLite would apply that log, and reading the file here would
    drop the locks of a connection in this process.
    """
    log = Path(f"{file}-wal")
    try:
        if not file.is_file():
            return
        has_log = _size(log) > 0
        with file.open("rb") as stream:
            header = stream.read(20)
    except PermissionError:
        raise BadDatabase(access.refusal(file, "read")) from None
    if header[18:] == _LOGGING and not log.exists() and not os.access(file.parent, os.W_OK):
        raise BadDatabase(access.refusal(file.parent, "write to"))  # Even a reader makes a log.
    # The bot switches a file to logging before it writes a log, and a backup is not switched.
    if has_log and header[18:] == _NOT_LOGGING:
        raise BadDatabase(
            f"{file} is a restored backup, but {log.name} is left from the file that it replaced, "
            f"and would be mixed into it. Move {log.name} and {file.name}-shm aside."
        )


def check_writable(file: Path) -> None:
    """Refuse a file that cannot be written, or created. Call this before connecting, too."""
    check_readable(file)
    if file.is_dir():
        raise BadDatabase(f"{file} is a folder. Name a file in it, such as blackjack.db.")
    folder = next(parent for parent in file.parents if parent.exists())
    if not folder.is_dir():
        raise BadDatabase(f"{folder} is a file, so it cannot hold {file.name}. Check the path.")
    for path in folder, file, Path(f"{file}-wal"), Path(f"{file}-shm"):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise BadDatabase(access.refusal(path, "write to"))
    if file.exists():
        with _opened(file) as connection:
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("BEGIN")
            connection.execute("PRAGMA user_version = 0")  # Closing rolls it back.


@contextmanager
def plain_transaction(file: Path) -> Iterator[sa.Connection]:
    """A transaction that, unlike the bot's own, does not switch the file to write-ahead logging."""
    engine = sa.create_engine(
        "sqlite://", creator=lambda: _connect(file), poolclass=sa.NullPool, hide_parameters=True
    )
    with engine.begin() as tx:
        tx.exec_driver_sql("BEGIN")
        yield tx


def snapshot(file: Path, target: Path, *, emptied: Collection[str]) -> None:
    """Copy a file that may be in use, with no trace of deleted rows or the `emptied` tables'."""
    with written_whole(target) as partial:
        with closing(_connect(file)) as connection:
            connection.execute("VACUUM INTO ?", [str(partial)])
        with closing(_connect(partial)) as copy:
            copy.execute("PRAGMA secure_delete = ON")
            for (name,) in copy.execute("SELECT name FROM sqlite_master").fetchall():
                if name in emptied:
                    copy.execute(f"DELETE FROM {name}")


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A private, empty file that becomes `target` only if the block succeeds."""
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
        partial = Path(folder, "partial.db")
        partial.touch(0o600)
        yield partial
        with partial.open("rb+") as stream:
            os.fsync(stream.fileno())
        partial.replace(target)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


def _connect(file: Path) -> sqlite3.Connection:
    """Unlike the default mode, this never creates the file."""
    return sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True, isolation_level=None)


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(_connect(file)) as connection:
            yield connection
    except UnicodeDecodeError:  # SQLite's complaint quoted the garbage.
        raise BadDatabase(f"{file} is damaged. {_RESTORE}") from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_BUSY:  # Another process is writing, so the file can be used.
            return
        if code == sqlite3.SQLITE_READONLY:
            raise BadDatabase(
                f"{file} is read-only. Let the bot write to it, or keep the database elsewhere."
            ) from None
        if code == sqlite3.SQLITE_NOTADB:
            raise BadDatabase(
                f"{file} is not a database. Check the path, or restore a backup."
            ) from None
        if code == sqlite3.SQLITE_CORRUPT:
            raise BadDatabase(f"{file} is damaged. {_RESTORE}") from None
        raise BadDatabase(
            f"{file} cannot be used ({error}). Check its permissions and its disk."
        ) from None
