"""Writing a file whole or not at all, and clearing away what a killed writer left."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_PREFIX = ".partial-"


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A private, empty file that becomes `target` only if the block succeeds."""
    sweep(target.parent)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=target.parent) as folder, _held(folder):
        partial = Path(folder, "partial.db")
        partial.touch(0o600)
        yield partial
        with partial.open("rb+") as stream:
            os.fsync(stream.fileno())
        partial.replace(target)


def sweep(folder: Path) -> None:
    """Delete half-written files, which may hold forgotten names. One in progress is left alone."""
    for leftover in folder.glob(f"{_PREFIX}*"):
        with suppress(sqlite3.OperationalError, OSError):
            with _held(leftover):
                pass
            shutil.rmtree(leftover)


@contextmanager
def _held(folder: str | Path) -> Iterator[None]:
    """A lock that ends with its process. It is SQLite's, which works on every system."""
    with closing(sqlite3.connect(Path(folder, "lock"), timeout=0, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
