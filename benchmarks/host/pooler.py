"""Every kind of game through PgBouncer in transaction mode."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.host.proxy import at_port
from benchmarks.host.rig import read, running, server_ids, until
from benchmarks.host.tour import Tour
from tests.support.postgres import PASSWORD, free_port

_TOURS = 3
# Fewer connections than the bot has, taken in turn, so that no session is ever its own.
_SETTINGS = """
[databases]
* = host=127.0.0.1 port={database_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


async def through_pgbouncer(new_database):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        print("Skipped, because PgBouncer is not installed.")
        return
    address = new_database()
    async with (
        _pgbouncer(program, address) as pooled,
        running(DATABASE_URL=pooled, servers=_TOURS) as rig,
    ):
        await asyncio.gather(*(Tour(rig.standin, s).play() for s in server_ids(_TOURS)))
        complaints = rig.bot.log.count("WARNING") + rig.bot.log.count("ERROR")
    [boards] = read(address, "SELECT count(*) FROM solitaires WHERE status = 'finished'")
    [duels] = read(address, "SELECT count(*) FROM duels WHERE status = 'over'")
    print(f"Finished through PgBouncer: {boards} boards and {duels} duels")
    print("Warnings and errors:", complaints)


@asynccontextmanager
async def _pgbouncer(program, address):
    port = free_port()
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        settings = _SETTINGS.format(database_port=urlsplit(address).port, port=port)
        Path(folder, "pgbouncer.ini").write_text(settings)
        Path(folder, "users.txt").write_text(f'"bot" "{PASSWORD}"\n')
        if user:
            shutil.chown(folder, user)
        command = [program, "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, user=user) as process:
            try:
                await until(lambda: _is_listening(port), limit=10)
                yield at_port(address, port)
            finally:
                process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
