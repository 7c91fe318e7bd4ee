"""Database addresses as hosts and people write them."""

from pathlib import Path

import sqlalchemy as sa


class BadDatabase(Exception):
    """The database cannot be used, and waiting will not help. The message holds no secret."""


def parse(address: str) -> sa.URL:
    """Accept a PostgreSQL URL, a SQLite URL, or the path of a SQLite file."""
    if "://" not in address and address.endswith((".db", ".sqlite", ".sqlite3")):
        address = f"sqlite:///{address}"
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("unknown")
    kind = url.get_backend_name()
    if kind == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        return sa.URL.create("sqlite", database=str(Path(url.database).expanduser()))
    if kind in ("postgres", "postgresql") and "@" not in (url.host or ""):
        # Some hosts add hints for other drivers, which libpq would refuse.
        return url.set(drivername="postgresql+psycopg").difference_update_query(
            ["pgbouncer", "supa"]
        )
    raise BadDatabase(
        "The database address is not understood. Write postgres://user:password@host/name "
        "(with any @ in the password as %40), or a file name that ends in .db."
    )
