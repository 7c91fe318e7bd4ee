"""Connections, transactions and locks, on either database."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.db import batching, urls

Transaction = sa.Connection
Row = sa.Row[*tuple[Any, ...]]
Values = Mapping[str, Any]
_LOCK_WAIT_MS = 1000  # Short enough to tell the player within Discord's three seconds.
_SQLITE_TROUBLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_NOTADB,
}
_READ_ONLY_SERVER, _RAISED_BY_US = "25006", "P0001"


class Unavailable(Exception):
    """The database is down, locked, full or damaged. Nothing was half saved."""


class Disconnected(Unavailable):
    """The connection was lost before the commit was sent, so the work can safely be repeated."""


class Refused(Exception):
    """A transaction was rolled back by `refuse_if_any`."""


class Database:
    def __init__(self, address: str) -> None:
        url = urls.parse(address)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        # SQLite has one writer. Five PostgreSQL connections let four processes share twenty.
        self.connections = 1 if self.file else 5
        # Both drivers are left in autocommit, because `transaction` begins and commits itself.
        self._engine = sa.create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            connect_args=self._driver_options(),
            pool_size=self.connections,
            max_overflow=0,
            hide_parameters=True,
        )
        if self.file:
            sa.event.listen(self._engine, "connect", _tune_sqlite)
        else:
            batching.install(self._engine)

    def _driver_options(self) -> dict[str, object]:
        if self.file:
            return {"timeout": 2}  # Seconds, which lets a backup copy a file of some 300 MB.
        return batching.driver_options()

    @contextmanager
    def transaction(
        self, *, snapshot: bool = False, patience: float | None = None
    ) -> Iterator[Transaction]:
        """Commit on success and roll back on any error. A `snapshot` only reads.

        PostgreSQL ends the transaction if a statement, or a silence, outlasts `patience` seconds.
        """
        is_committing = False
        try:
            with self._engine.connect() as tx:
                if self.file:
                    tx.exec_driver_sql("BEGIN" if snapshot else "BEGIN IMMEDIATE")
                else:
                    batching.begin(tx, _postgres_opening(snapshot, patience))
                yield tx
                is_committing = True
                if self.file or batching.is_open(tx):
                    tx.exec_driver_sql("COMMIT")
        except sa.exc.TimeoutError as error:
            raise Unavailable("every connection is busy") from error
        except sa.exc.DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == _RAISED_BY_US:
                raise Refused from None
            if error.connection_invalidated and not is_committing:
                raise Disconnected(cause(error)) from error
            if error.connection_invalidated or _is_outage(error):
                raise Unavailable(cause(error)) from error
            raise

    def close(self) -> None:
        self._engine.dispose()


def _postgres_opening(snapshot: bool, patience: float | None) -> list[str]:
    """Settings are local to the transaction, because a pooler would lose any others."""
    if snapshot:
        return ["BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"]
    statements = ["BEGIN", f"SET LOCAL lock_timeout = {_LOCK_WAIT_MS}"]
    if patience:
        for limit in "statement_timeout", "idle_in_transaction_session_timeout":
            statements.append(f"SET LOCAL {limit} = {round(patience * 1000)}")
    return statements


def _is_outage(error: sa.exc.DBAPIError) -> bool:
    """False for a mistake in our own SQL, which SQLite also calls operational."""
    if isinstance(error.orig, sqlite3.Error):
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLE
    if isinstance(error, sa.exc.OperationalError | sa.exc.InterfaceError):
        return True
    return getattr(error.orig, "sqlstate", None) == _READ_ONLY_SERVER


def cause(error: Exception) -> str:
    """The driver's complaint, in one line and without the query."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # With a rollback journal, the file alone is the database, and deleted rows linger in no log.
    connection.execute("PRAGMA journal_mode = DELETE")
    connection.execute("PRAGMA synchronous = EXTRA")  # A shown move survives a power cut.
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the disk's cache.
    connection.execute("PRAGMA secure_delete = ON")


def write(
    tx: Transaction, statement: sa.Executable, values: Values | Sequence[Values] | None = None
) -> None:
    """Run a statement whose result is not needed. It costs no round trip of its own."""
    tx.execute(statement, values, execution_options=batching.CAN_WAIT)


def read_last(tx: Transaction, query: sa.Executable, values: Values) -> Sequence[Row]:
    """Run a transaction's last statement, which saves the commit its own round trip.

    If the connection is lost, the transaction is repeated, so that must do no harm.
    """
    return tx.execute(query, values, execution_options=batching.THEN_COMMIT).all()


def refuse_if_any(tx: Transaction, query: str) -> None:
    """End the transaction with `Refused` if a query finds a row. It costs no round trip."""
    if tx.dialect.name == "postgresql":
        batching.add(tx, f"DO $$ BEGIN IF EXISTS ({query}) THEN RAISE 'refused'; END IF; END $$")
    elif tx.exec_driver_sql(query).first():
        raise Refused


_LOCK = sa.select(sa.func.pg_advisory_xact_lock(sa.bindparam("key", type_=sa.BigInteger)))


def lock(tx: Transaction, *keys: int) -> None:
    """Wait for other transactions that hold any of `keys`. SQLite's writers already take turns."""
    if tx.dialect.name == "postgresql":
        for key in sorted(keys):  # One order for everyone, so that locks cannot cross.
            write(tx, _LOCK, {"key": key})


def admit(tx: Transaction, *user_ids: int) -> None:
    """Begin a request of these members. It waits only for one of them to be `shut_out`."""
    if tx.dialect.name == "postgresql":
        for user_id in sorted(user_ids):
            batching.add(tx, f"SELECT pg_advisory_xact_lock_shared({_door_of(user_id)})")


def shut_out(tx: Transaction, user_id: int) -> None:
    """Wait for a member's requests, whatever they hold, and make their next ones wait."""
    lock(tx, _door_of(user_id))


def _door_of(user_id: int) -> int:
    return -1 - user_id  # Discord's ids are positive, and migrations lock -1.


def insert(tx: Transaction, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has the `on_conflict` methods."""
    return postgresql.insert(table) if tx.dialect.name == "postgresql" else sqlite.insert(table)


def upsert(table: sa.Table, **changes: str) -> sa.TextClause:
    """Insert a whole row, or else set each column in `changes` to its SQL expression.

    Both databases spell this alike, and SQLAlchemy would compile its own form at every use.
    """
    names = [column.name for column in table.columns]
    key = ", ".join(column.name for column in table.primary_key)
    assignments = ", ".join(f"{name} = {value}" for name, value in changes.items())
    return sa.text(
        f"INSERT INTO {table.name} ({', '.join(names)}) "
        f"VALUES ({', '.join(f':{name}' for name in names)}) "
        f"ON CONFLICT ({key}) DO UPDATE SET {assignments}"
    )


def replacing(table: sa.Table) -> sa.TextClause:
    """Insert a whole row in place of any with the same key."""
    others = [column.name for column in table.columns if not column.primary_key]
    return upsert(table, **{name: f"excluded.{name}" for name in others})
