"""Copying everything from one database to another."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

import sqlalchemy as sa

from bot.db import files, schema
from bot.db.database import Database, Transaction, cause
from bot.db.refusals import BadDatabase
from bot.db.tables.columns import metadata

_BATCH = 2000
_OF_OLDER_REVISIONS = ("timers", "clocks")


def copy(source: Database, target: Database, *, migrate: bool = True) -> int:
    """Copy one consistent snapshot into an empty target, all or nothing. Returns the row count."""
    try:
        if source.file:
            files.check_readable(source.file)
            if not source.file.is_file():
                raise BadDatabase(f"There is no database at {source.file}. Check FROM.")
        with reading(source) as reader:
            revision = schema.revision(reader)
            if revision is None:
                raise BadDatabase("FROM holds none of the bot's tables. Check it.")
            if target.file:
                files.check_writable(target.file)
                files.make_private(target.file)
            with target.transaction() as writer:
                _check_empty(writer, revision)
                rows = fill(reader, writer, revision)
                if migrate:
                    schema.upgrade(writer, schema.revisions()[-1])
    except (sa.exc.DatabaseError, OSError) as error:
        raise BadDatabase(f"Nothing was copied ({cause(error)}). Check FROM and TO.") from None
    return rows


def reading(database: Database) -> AbstractContextManager[Transaction]:
    """A snapshot that changes nothing, so that it also works on a read-only backup."""
    if database.file:
        return files.plain_transaction(database.file)
    return database.transaction(snapshot=True)


def fill(reader: Transaction, writer: Transaction, revision: str) -> int:
    """Build the tables of the reader's `revision` and copy their rows. Returns the row count."""
    schema.upgrade(writer, revision)
    rows = 0
    for table in _tables(writer):
        insert = table.insert()
        for batch in _batches(reader, table):
            writer.execute(insert, batch)
            rows += len(batch)
    return rows


def drop_tables(writer: Transaction) -> None:
    """The bot's own, of any revision."""
    for name in sorted({*metadata.tables, *_OF_OLDER_REVISIONS, "claims", "alembic_version"}):
        writer.exec_driver_sql(f"DROP TABLE IF EXISTS {name}")


def _check_empty(writer: Transaction, revision: str) -> None:
    found = schema.revision(writer)
    if found is None:
        return
    if any(writer.execute(table.select().limit(1)).first() for table in _tables(writer)):
        raise BadDatabase("TO already holds data. Use an empty one, or `blackjack restore`.")
    if found > revision:
        raise BadDatabase(
            "FROM is from an older release than TO's tables. "
            "Use a new database as TO, or start the bot on FROM once."
        )


def _tables(tx: Transaction) -> Iterator[sa.Table]:
    """The tables as this database has them, whatever its revision, but for the transient ones."""
    inspector = sa.inspect(tx)
    ours = {*metadata.tables, *_OF_OLDER_REVISIONS} - schema.transient_tables()
    for name in sorted(ours.intersection(inspector.get_table_names())):
        key = inspector.get_pk_constraint(name)["constrained_columns"]
        columns = (
            sa.Column(column["name"], _widened(column["type"]))
            for column in inspector.get_columns(name)
        )
        yield sa.Table(name, sa.MetaData(), *columns, sa.PrimaryKeyConstraint(*key))


def _widened(kind: sa.types.TypeEngine[Any]) -> sa.types.TypeEngine[Any]:
    """PostgreSQL would take SQLite's INTEGER for 32 bits."""
    return sa.BigInteger() if isinstance(kind, sa.Integer) else kind.as_generic()


def _batches(reader: Transaction, table: sa.Table) -> Iterator[list[dict[str, Any]]]:
    """Page by primary key, which needs no cursor on the server and little memory here."""
    key = list(table.primary_key)
    first_page = table.select().order_by(*key).limit(_BATCH)
    page = first_page
    while batch := [dict(row) for row in reader.execute(page).mappings()]:
        yield batch
        last = [sa.literal(batch[-1][column.name], column.type) for column in key]
        page = first_page.where(sa.tuple_(*key) > sa.tuple_(*last))
