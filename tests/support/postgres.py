"""A throw-away PostgreSQL server on loopback, from the binaries on this machine."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD, ESCAPED = "p@ss/w:rd%$", "p%40ss%2Fw%3Ard%25%24"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def binaries():
    """The folder that holds initdb, or None."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, *, is_durable=True):
        self._fsync = "on" if is_durable else "off"
        self.port = free_port()
        self._numbers = itertools.count()
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-pg-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "bot", "-A", "scram-sha-256", "--pwfile=password", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [binaries() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c max_connections=20 -c fsync={self._fsync}"
        self._run("pg_ctl", "-o", options, "-l", "log", "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-m", "fast", "-w", "stop")

    def url(self, name):
        """An address in the form that hosts hand out."""
        query = "sslmode=prefer&channel_binding=prefer"
        return f"postgres://bot:{ESCAPED}@127.0.0.1:{self.port}/{name}?{query}"

    def new_database(self):
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)
