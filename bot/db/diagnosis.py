"""Whether a database would serve the bot, found out without changing it."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path

import sqlalchemy as sa

from bot.db import files, grants, room, schema
from bot.db.database import Database, Transaction, Unavailable, cause
from bot.db.refusals import BadDatabase
from bot.db.tables.columns import metadata
from bot.findings import Finding, Host, Verdict, shut_out_of

_SLOW_MS = 100  # A press makes several round trips, and has three seconds.
_SCRATCH_MOUNTS = ("tmp", "dev", "run")
_FIRST_BACKUP_WITHIN, _OLDEST_BACKUP = 2 * 3600, 2 * 24 * 3600  # Seconds.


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
    yield _room(file)
    yield _owners(file)
    yield _backups(file)


def _room(file: Path) -> Finding:
    free = f"{shutil.disk_usage(file.parent).free / 2**20:,.0f} MB are free."
    if room.has_room(file):
        return Finding(Verdict.OK, "Room", free)
    fix = "That is too little for a backup, and soon for the games. Give the disk more room."
    return Finding(Verdict.FAILURE, "Room", f"{free} {fix}")


def _owners(file: Path) -> Finding:
    """Root can open anything, so for root it looks for what the folder's owner could not."""
    paths = [p for p in (file, files.marker_of(file), room.nightly_folder(file)) if p.exists()]
    for path in paths:
        if not os.access(path, os.R_OK | os.W_OK):
            return Finding(Verdict.FAILURE, "Owners", shut_out_of(path, "write to"))
    user_id = file.parent.stat().st_uid or file.stat().st_uid
    if user_id and (of_root := [str(path) for path in paths if path.stat().st_uid == 0]):
        text = (
            f"A bot that runs as uid {user_id} cannot use what belongs to root. "
            f"Run: chown -R {user_id} {' '.join(of_root)}"
        )
        return Finding(Verdict.WARNING, "Owners", text)
    return Finding(Verdict.OK, "Owners", "The bot's user can use its files.")


def _backups(file: Path) -> Finding:
    folder, now = room.nightly_folder(file), time.time()
    newest = max(room.backups_in(folder), default=None)
    is_stale = newest is None or now - newest.stat().st_mtime > _OLDEST_BACKUP
    if is_stale and now - (files.running_since(file) or now) > _FIRST_BACKUP_WITHIN:
        text = (
            f"The bot is running, but {folder} has none from the last two days. Its log says why."
        )
        return Finding(Verdict.FAILURE, "Backups", text)
    text = f"The newest is {newest}." if newest else "None yet. A running bot makes one each night."
    return Finding(Verdict.OK, "Backups", text)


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
