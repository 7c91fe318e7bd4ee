"""A SQLite file as a file: whether it is sound, whether it can be written, and copies of it."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

import sqlalchemy as sa

from bot import findings
from bot.db.partial import written_whole
from bot.db.refusals import BadDatabase

_QUICK_TO_READ = 32 << 20  # Bytes. Checking every page of a larger file would slow the start.
_NOT_LOGGING = b"\1\1"  # In bytes 18 and 19 of a file that keeps no write-ahead log.
_FIRST_PAGE = b"\0\0\0\1SQLite format 3\0"  # How a journal's copy of a file's first page begins.
_RESTORE = "Stop the bot, and run `blackjack restore` with a backup."


def check_sound(file: Path, *, thorough: bool) -> None:
    """Refuse a damaged file. Unless `thorough`, only the ends of a large one's tables are read."""
    if thorough or file.stat().st_size <= _QUICK_TO_READ:
        with _checked_copy(file):
            return
    with _opened(file) as connection:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE '%ROWID%'"
        for (name,) in connection.execute(tables).fetchall():
            table = '"' + name.replace('"', '""') + '"'
            for end in "ASC", "DESC":
                connection.execute(f"SELECT * FROM {table} ORDER BY rowid {end} LIMIT 1").fetchall()


def check_readable(file: Path) -> None:
    """Refuse a file that is closed to this user, or that lies beside another file's leftovers.

    Call this before connecting: SQLite would mix those in, and reading the file here would drop
    the locks of a connection in this process.
    """
    log, journal = Path(f"{file}-wal"), Path(f"{file}-journal")
    try:
        if not file.is_file():
            return
        undo = _contents(journal)
        with file.open("rb") as stream:
            header = stream.read(28)
        if header[18:20] == _NOT_LOGGING and _contents(log):
            leftover = log
        elif _is_of_another_file(undo, header) and undo == _contents(journal):
            leftover = journal  # A running bot's journal would have changed between the reads.
        else:
            return
    except PermissionError:
        raise BadDatabase(findings.shut_out_of(file, "read")) from None
    raise BadDatabase(
        f"{file} was restored, but {leftover.name} is left from the file that it replaced, "
        f"and would be mixed into it. Move {leftover.name} aside."
    )


def _is_of_another_file(journal: bytes, header: bytes) -> bool:
    """A kill during a commit leaves a journal, whose count of commits is the file's or one less."""
    if _FIRST_PAGE not in journal:
        return False
    old_header = journal[journal.rindex(_FIRST_PAGE) + 4 :]
    return int.from_bytes(header[24:28]) - int.from_bytes(old_header[24:28]) not in (0, 1)


def check_writable(file: Path) -> None:
    """Refuse a file that cannot be written, or created. Call this before connecting, too."""
    check_readable(file)
    if file.is_dir():
        raise BadDatabase(f"{file} is a folder. Name a file in it, such as blackjack.db.")
    folder = next(parent for parent in file.parents if parent.exists())
    if not folder.is_dir():
        raise BadDatabase(f"{folder} is a file, so it cannot hold {file.name}. Check the path.")
    for path in folder, file:
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise BadDatabase(findings.shut_out_of(path, "write to"))
    if file.exists():
        with _opened(file) as connection:
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("BEGIN")
            connection.execute("PRAGMA user_version = 0")  # Closing rolls it back.


def make_private(file: Path) -> None:
    """Create a file for its owner alone, or close one to others. It holds today's deck."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(0o600)
    elif file.stat().st_mode & 0o007:
        with suppress(PermissionError):  # It is another user's, who has chosen to share it.
            file.chmod(0o600)


def compact(file: Path) -> None:
    """Rewrite a file without the remains of rows that were deleted from it."""
    with _opened(file) as connection:
        connection.execute("VACUUM")


def give_to_owner_of(file: Path, *paths: Path) -> None:
    """What root makes for a database must belong to the bot's user, or the bot is shut out."""
    if os.name == "posix" and os.geteuid() == 0:
        owners = (path.stat() for path in (file, *file.parents) if path.exists())
        if owner := next((owner for owner in owners if owner.st_uid != 0), None):
            for path in paths:
                os.chown(path, owner.st_uid, owner.st_gid)


def make_folder(folder: Path, beside: Path | None, mode: int = 0o777) -> None:
    """Create a folder, and any above it, for the owner of the database `beside`."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(mode, parents=True, exist_ok=True)
    if beside:
        give_to_owner_of(beside, *missing)


def marker_of(file: Path) -> Path:
    """An empty database beside the file. A running bot locks it, and dates it as it starts."""
    return Path(f"{file}-running")


def running_since(file: Path) -> float | None:
    """When the bot that is using this file started, if one is."""
    marker = marker_of(file)
    if not marker.exists():
        return None
    try:
        with closing(_connect(marker)) as connection:
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return marker.stat().st_mtime
    return None


@contextmanager
def in_use(file: Path | None, *, alone: bool = False) -> Iterator[None]:
    """Bots share this lock, and a restore needs it `alone`. It ends with its process.

    It is the lock of an empty database beside the file, since SQLite's works on every system.
    """
    if file is None:
        yield
        return
    if not alone:  # A restore is the cure for a file that cannot be used.
        check_writable(file)
    marker = marker_of(file)
    if not marker.exists():
        make_folder(file.parent, file)
        make_private(marker)
        give_to_owner_of(file, marker)
    if not os.access(marker, os.R_OK | os.W_OK):
        raise BadDatabase(findings.shut_out_of(marker, "write to"))
    with closing(sqlite3.connect(marker, timeout=1, isolation_level=None)) as connection:
        try:
            connection.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            busy = "The bot is running. Stop it first." if alone else "It is being restored."
            raise BadDatabase(f"{file} is in use. {busy}") from None
        os.utime(marker)
        yield


@contextmanager
def plain_transaction(file: Path) -> Iterator[sa.Connection]:
    """A transaction that, unlike the bot's own, changes nothing about the file by being opened."""
    engine = sa.create_engine(
        "sqlite://", creator=lambda: _connect(file), poolclass=sa.NullPool, hide_parameters=True
    )
    with engine.begin() as tx:
        tx.exec_driver_sql("BEGIN")
        yield tx


def snapshot(file: Path, target: Path, *, emptied: Collection[str]) -> None:
    """Copy a sound file that may be in use, with no trace of deleted rows or `emptied` tables."""
    with _checked_copy(file) as copy, written_whole(target) as partial:
        for (name,) in copy.execute("SELECT name FROM sqlite_master").fetchall():
            if name in emptied:
                copy.execute(f"DELETE FROM {name}")
        copy.execute("VACUUM INTO ?", [str(partial)])
        give_to_owner_of(file, partial)


@contextmanager
def _checked_copy(file: Path) -> Iterator[sqlite3.Connection]:
    """A reader holds up the bot's commits, so the pages are copied first and examined after."""
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        with _opened(file) as connection:
            connection.backup(copy)
            # Unlike quick_check, this compares each index with its table.
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise BadDatabase(f"{file} is damaged. {_RESTORE}")
        yield copy


def _contents(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return b""


def _connect(file: Path) -> sqlite3.Connection:
    """Unlike the default mode, this never creates the file."""
    return sqlite3.connect(f"{uri_of(file)}?mode=rw", uri=True, isolation_level=None)


def uri_of(file: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows network path must all go in the URI's path."""
    uri = file.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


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
