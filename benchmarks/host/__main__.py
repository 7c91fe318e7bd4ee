"""Measure the real process through the stand-in for Discord: `python -m benchmarks.host`."""

import argparse
import asyncio
import platform
import resource
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial

from benchmarks.host import (
    backlog,
    cpu,
    crowd,
    distance,
    idle,
    memory,
    month,
    outage,
    party,
    pooler,
    rush,
    scale,
    slow_discord,
    start,
    takers,
    trips,
)
from bot.config.features import SWITCHES
from tests.support.postgres import Postgres

BOTH, POSTGRES, SQLITE = ("sqlite", "postgres"), ("postgres",), ("sqlite",)
# Each part is given a function that returns the address of a new, empty database.
PARTS = {
    "trips": (trips.round_trips, POSTGRES),
    "distance": (distance.far_database, POSTGRES),
    "party-rush": (rush.one_party, POSTGRES),
    "challenge-rush": (rush.one_challenge, POSTGRES),
    "takers": (takers.one_more, POSTGRES),
    "idle": (idle.quiet_then_asleep, POSTGRES),
    "month": (month.hours_awake, SQLITE),
    "first-start": (distance.first_start, POSTGRES),
    "pooler": (pooler.through_pgbouncer, POSTGRES),
    "hung": (outage.hung, POSTGRES),
    "locked": (outage.locked, BOTH),
    "cpu": (cpu.presses_and_games, BOTH),
    "duel-cpu": (cpu.duel_moves, BOTH),
    "crowd": (crowd.all_at_once, BOTH),
    "big-crowd": (partial(crowd.all_at_once, count=5000), SQLITE),
    "start": (start.launch_to_gateway, SQLITE),
    "slow": (slow_discord.slow_minute, POSTGRES),
    "timeouts": (backlog.timeouts, BOTH),
    "timeouts-restarted": (backlog.timeouts_after_a_restart, BOTH),
    "recaps": (backlog.recaps, POSTGRES),
    "servers": (memory.many_servers, BOTH),
    "few-servers": (partial(memory.many_servers, count=100), BOTH),
    "two-games": (partial(memory.many_servers, count=100, FEATURES_OFF=",".join(SWITCHES)), SQLITE),
    "memory": (memory.crowd_and_reviews, BOTH),
    "party": (party.fifty_players, BOTH),
    "scale": (scale.tables, BOTH),
    "migration": (scale.migrations, BOTH),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.host", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--database", choices=BOTH)
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # A crowd's sockets.
    print("Python", platform.python_version())
    for kind in [args.database] if args.database else BOTH:
        for name in args.only:
            part, kinds = PARTS[name]
            if kind in kinds:
                print(f"\n{kind}: {name}")
                run(part, kind)


def run(part, kind):
    """Each part has a server of its own, so that none pays for vacuuming after another."""
    began = time.monotonic()
    with ExitStack() as stack:
        if kind == "postgres":
            new_database = stack.enter_context(Postgres()).new_database
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())

            def new_database():
                return f"{tempfile.mkdtemp(dir=folder)}/games.db"

        asyncio.run(part(new_database))
    print(f"(This part took {time.monotonic() - began:.0f} s.)")


if __name__ == "__main__":
    main()
