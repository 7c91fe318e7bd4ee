"""Connections and transactions. Everything that differs between the two databases is here."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage import urls

Transaction = sa.Connection
_LOCK_WAIT_MS = 1000  # Short enough to tell the player within Discord's three seconds.
_TROUBLE = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
)


class Unavailable(Exception):
    """The database is down, locked or full. Nothing was half saved."""


class Database:
    def __init__(self, address: str) -> None:
        url = urls.parse(address)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        # SQLite has one writer. Five PostgreSQL connections let four processes share twenty.
        self.connections = 1 if self.file else 5
        if self.file:
            # The driver's own transactions leave out reads and schema changes, so we begin ours.
            options: dict[str, object] = {"timeout": _LOCK_WAIT_MS / 1000, "isolation_level": None}
        else:
            # A transaction pooler loses prepared statements and session settings.
            options = {"prepare_threshold": None}
        self._engine = sa.create_engine(
            url,
            connect_args=options,
            pool_size=self.connections,
            max_overflow=0,
            hide_parameters=True,
        )
        if self.file:
            sa.event.listen(self._engine, "connect", _tune_sqlite)

    @contextmanager
    def transaction(self, *, snapshot: bool = False) -> Iterator[Transaction]:
        """Commit on success and roll back on any error. A `snapshot` only reads."""
        if self.file:
            begin = "BEGIN" if snapshot else "BEGIN IMMEDIATE"
        elif snapshot:
            begin = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
        else:
            begin = f"SET LOCAL lock_timeout = {_LOCK_WAIT_MS}"
        try:
            with self._engine.connect() as tx:
                try:
                    tx.exec_driver_sql(begin)
                except sa.exc.DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    # The server went away since the last use. This reconnects, and costs a
                    # healthy press nothing, where a ping would add a round trip.
                    tx.rollback()
                    tx.exec_driver_sql(begin)
                yield tx
                tx.commit()
        except _TROUBLE as error:
            raise Unavailable(cause(error)) from error

    def close(self) -> None:
        self._engine.dispose()


def cause(error: Exception) -> str:
    """The driver's complaint, in one line and without the query."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # A shown move survives a power cut.


def lock(tx: Transaction, key: int) -> None:
    """Wait for other transactions that hold `key`. SQLite's writers already take turns."""
    if tx.dialect.name == "postgresql":
        tx.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.cast(key, sa.BigInteger))))


def insert(tx: Transaction, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has the `on_conflict` methods."""
    return postgresql.insert(table) if tx.dialect.name == "postgresql" else sqlite.insert(table)
