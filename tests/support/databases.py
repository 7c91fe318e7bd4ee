"""Databases in particular states: migrated, as a release left them, and damaged."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from bot.db import schema
from bot.db.database import Database

_DUMPS = Path(__file__).parents[1] / "released"
_PAGE = 4096


def migrated(address):
    with closing(Database(str(address))) as database:
        schema.migrate(database)
    return address


def released(release, address):
    """Fill an empty database with a release's dump."""
    if address.startswith("sqlite"):
        with closing(sqlite3.connect(address.removeprefix("sqlite:///"))) as database:
            database.executescript((_DUMPS / release / "sqlite.sql").read_text())
    else:
        with psycopg.connect(address) as database:
            database.execute((_DUMPS / release / "postgres.sql").read_text())
    return address


def overwrite(file):
    """Ruin the games' table, and leave the schema and its version readable."""
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint")
        root = "SELECT rootpage FROM sqlite_master WHERE name = 'solitaires'"
        (page,) = database.execute(root).fetchone()
    with file.open("rb+") as stream:
        stream.seek((page - 1) * _PAGE)
        stream.write(b"\xff" * _PAGE)


def truncate(file):
    file.write_bytes(file.read_bytes()[:-_PAGE])
