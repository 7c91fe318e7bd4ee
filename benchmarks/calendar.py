"""The long simulation: many servers' months of play and trouble, on both databases.

python -m benchmarks.calendar --seeds 1 34 --days 91
"""

import argparse
import asyncio
import logging
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests.simulation import history
from tests.support.postgres import Postgres


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 34), metavar=("FIRST", "LAST"))
    parser.add_argument("--days", type=int, default=91, help="of play, for each seed")
    parser.add_argument("--database", choices=("sqlite", "postgres"), help="default: each in turn")
    options, counts = parser.parse_args(), Counter()
    logging.getLogger().addHandler(logging.NullHandler())
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(is_durable=False))
        for seed in range(options.seeds[0], options.seeds[1] + 1):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            database = options.database or ("sqlite", "postgres")[seed % 2 == 0]
            address = postgres.new_database() if database == "postgres" else f"{folder}/bot.db"
            try:
                counts += asyncio.run(history.run(seed, options.days, address, folder)).counts
                counts[f"days on {database}"] += options.days
            except AssertionError as failure:
                print(f"FAULT on {database}. {failure}", flush=True)
                counts["FAULTS"] += 1
    for what, count in sorted(counts.items()):
        print(f"{count:>7,} {what}")
    return int(bool(counts["FAULTS"]))


if __name__ == "__main__":
    sys.exit(main())
