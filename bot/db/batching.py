"""Fewer round trips to PostgreSQL.

A statement whose result nobody reads waits, and travels with the next one that is read or with
the commit. A move then takes two trips: begin, lock and read; then write and commit. The driver
binds the values itself, so nothing is prepared on the server, as a transaction pooler requires.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultExecutionContext

CAN_WAIT = {"can_wait": True}
THEN_COMMIT = {"then_commit": True}
_WAITING = "waiting statements"


def driver_options() -> dict[str, object]:
    import psycopg  # A bot on SQLite is spared its memory.

    return {
        "cursor_factory": psycopg.ClientCursor,
        "prepare_threshold": None,
        "fallback_application_name": "blackjack",  # By which a restore sees a running bot.
    }


def install(engine: sa.Engine) -> None:
    sa.event.listen(engine, "do_execute", _execute)
    sa.event.listen(engine, "do_executemany", _execute_many)
    sa.event.listen(engine, "do_execute_no_params", _execute_bare)


def begin(tx: sa.Connection, statements: list[str]) -> None:
    """Start a batch, dropping whatever a transaction that rolled back left unsent."""
    tx.info[_WAITING] = statements


def add(tx: sa.Connection, statement: str) -> None:
    """Add a statement that has no values, at a fraction of the cost of executing it."""
    tx.info[_WAITING].append(statement)


def is_open(tx: sa.Connection) -> bool:
    """False once the commit has travelled with a read."""
    return _WAITING in tx.info


def _execute_bare(cursor: Any, statement: str, context: DefaultExecutionContext) -> bool:
    return _execute_many(cursor, statement, [None], context)


def _execute(cursor: Any, statement: str, values: Any, context: DefaultExecutionContext) -> bool:
    return _execute_many(cursor, statement, [values], context)


def _execute_many(
    cursor: Any, statement: str, rows: Sequence[Any], context: DefaultExecutionContext
) -> bool:
    """True if the statement was dealt with here. The driver's own first queries are not."""
    try:
        waiting = context.root_connection.info[_WAITING]
    except (KeyError, NotImplementedError):
        return False
    waiting.extend(cursor.mogrify(statement, values) for values in rows)
    if context.execution_options.get("then_commit"):
        del context.root_connection.info[_WAITING]
        cursor.execute(";\n".join([*waiting, "COMMIT"]))
        cursor.set_result(-2)
    elif not context.execution_options.get("can_wait"):
        batch = ";\n".join(waiting)
        waiting.clear()
        cursor.execute(batch)
        cursor.set_result(-1)
    return True
