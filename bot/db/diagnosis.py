"""Whether a database would serve the bot, found out without changing it."""

import time
from collections.abc import Iterator
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path

import sqlalchemy as sa

from bot.db import files, grants, schema
from bot.db.database import Database, Transaction, Unavailable, cause
from bot.db.refusals import BadDatabase
from bot.db.tables.columns import metadata
from bot.findings import Finding, Host, Verdict

_SLOW_MS = 100  # A press makes several round trips, and has three seconds.
_SCRATCH_MOUNTS = ("tmp", "dev", "run")


def read_every_table(tx: Transaction) -> None:
    """Raise `Unavailable` unless the first row of each table can be read."""
    try:
        if tx.dialect.name == "sqlite":
            tx.exec_driver_sql("PRAGMA shrink_memory")  # Cached pages would hide a ruined file.
            for table in metadata.sorted_tables:
                tx.execute(table.select().limit(1)).all()
        else:  # All in one round trip.
            tx.execute(sa.select(*(table.select().exists() for table in metadata.sorted_tables)))
    except sa.exc.DatabaseError as error:
        raise Unavailable(cause(error)) from error


def durability(file: Path, host: Host | None) -> Finding:
    """Whether a SQLite file will outlast a deploy on `host`."""
    if host is None:
        return Finding(Verdict.OK, "Disk", "Nothing says that it will be wiped.")
    if host.mounts_are_volumes and (volume := _volume_of(file)):
        return Finding(Verdict.OK, "Disk", f"The file is on the volume at {volume}.")
    return Finding(
        Verdict.FAILURE,
        "Disk",
        f"{host.name} wipes its disk at each deploy, which would lose every game in {file}. "
        "Set DATABASE_URL to a PostgreSQL database, or to a file on a volume. "
        "If that file is on a volume already, set DISK_IS_PERSISTENT=true.",
    )


def examine(address: str, host: Host | None) -> Iterator[Finding]:
    """The doctor's checks of the database, up to the first that fails."""
    try:
        with closing(Database(address)) as database:
            if database.file:
                yield durability(database.file, host)
                yield from _examine_file(database.file)
            else:
                yield from _examine_server(database)
    except BadDatabase as error:
        yield Finding(Verdict.FAILURE, "Database", str(error))
    except (Unavailable, sa.exc.DatabaseError, OSError) as error:
        text = f"Cannot use it ({cause(error)}). Check DATABASE_URL, and that the database is up."
        if ".supabase.co" in address and "pooler." not in address:
            text += " On a host without IPv6, use Supabase's pooler URL."
        yield Finding(Verdict.FAILURE, "Database", text)


def _volume_of(file: Path) -> Path | None:
    for folder in file.resolve().parents[:-1]:
        if folder.parts[1] not in _SCRATCH_MOUNTS and folder.is_mount():
            return folder
    return None


def _examine_file(file: Path) -> Iterator[Finding]:
    files.check_writable(file)
    if not file.exists():
        yield Finding(Verdict.OK, "Database", f"SQLite. The first start will create {file}.")
        return
    files.check_sound(file, thorough=True)
    yield Finding(Verdict.OK, "Database", f"SQLite, at {file}. It is sound and writable.")
    with files.plain_transaction(file) as tx:
        yield _revision(schema.revision(tx))
        yield _round_trip(tx)


def _examine_server(database: Database) -> Iterator[Finding]:
    with database.transaction() as tx:
        revision = schema.revision(tx)
        grants.check_writable(tx, creating=revision is None)
        version = str(tx.scalar(sa.text("SHOW server_version"))).split()[0]
        findings = [
            Finding(Verdict.OK, "Database", f"PostgreSQL {version}. It is writable."),
            _encryption(tx),
            _revision(revision),
            _round_trip(tx),
        ]
        if roles := sorted({role for _, role in grants.openings(tx)}):
            text = f"The tables are open to {', '.join(roles)}. Start the bot, which closes them."
            findings.append(Finding(Verdict.WARNING, "Grants", text))
    yield from findings


def _encryption(tx: Transaction) -> Finding:
    driver = tx.connection.driver_connection
    assert driver
    if driver.pgconn.ssl_in_use:
        return Finding(Verdict.OK, "Encryption", "The connection is encrypted.")
    address = driver.info.hostaddr  # Empty for a Unix socket.
    if not address or ip_address(address).is_private:
        text = "The connection is not encrypted, and stays on this machine or a private network."
        return Finding(Verdict.OK, "Encryption", text)
    text = "The connection is not encrypted. Turn TLS on, and add sslmode=require to DATABASE_URL."
    return Finding(Verdict.WARNING, "Encryption", text)


def _revision(found: str | None) -> Finding:
    latest = schema.revisions()[-1]
    if found is None:
        text = "None yet. The first start will create them."
    elif found == latest:
        text = f"The bot's own, at revision {found}, which is current."
    else:
        text = f"The bot's own, at revision {found}. The next start will migrate them to {latest}."
    return Finding(Verdict.OK, "Tables", text)


def _round_trip(tx: Transaction) -> Finding:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        tx.exec_driver_sql("SELECT 1").all()
        times.append((time.perf_counter() - began) * 1000)
    text = f"{min(times):.1f} ms."
    if min(times) > _SLOW_MS:
        text += " Presses will lag. Run the bot in the same region as its database."
        return Finding(Verdict.WARNING, "Round trip", text)
    return Finding(Verdict.OK, "Round trip", text)
