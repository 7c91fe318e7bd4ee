"""Copying everything from one database to another."""

import sqlalchemy as sa

from bot.storage import schema
from bot.storage.database import Database, cause
from bot.storage.tables import metadata
from bot.storage.urls import BadDatabase

_BATCH = 2000


def copy(source: Database, target: Database) -> int:
    """Copy one consistent snapshot into an empty target, all or nothing. Returns the row count."""
    if source.file and not source.file.is_file():
        raise BadDatabase(f"There is no database at {source.file}. Check FROM.")
    rows = 0
    try:
        with source.transaction(snapshot=True) as reader:
            if not schema.is_current(reader):
                raise BadDatabase(
                    "FROM is empty or from an older release. Check it, or start the bot on it once."
                )
            schema.migrate(target)
            with target.transaction() as writer:
                tables = metadata.sorted_tables
                if any(writer.execute(table.select().limit(1)).first() for table in tables):
                    raise BadDatabase(
                        "TO already holds data. Nothing was copied: use an empty one."
                    )
                for table in tables:
                    found = reader.execute(table.select().execution_options(yield_per=_BATCH))
                    for batch in found.mappings().partitions():
                        writer.execute(table.insert(), [dict(row) for row in batch])
                        rows += len(batch)
    except sa.exc.DatabaseError as error:
        raise BadDatabase(f"Nothing was copied ({cause(error)}). Check FROM and TO.") from None
    return rows
