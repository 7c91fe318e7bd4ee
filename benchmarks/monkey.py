"""The long monkey: a crowd on a bad network, with `kill -9` and two processes, on both databases.

python -m benchmarks.monkey --seed 7 --seconds 120
"""

import argparse
import asyncio
import gc
import sys
import tempfile
from contextlib import ExitStack

from tests.monkey.run import run
from tests.support.postgres import Postgres

DATABASES = ("sqlite", "postgres")


def describe(report):
    exchanges = report.standin.exchanges.values()
    unanswered = sum(exchange.kind is None for exchange in exchanges)
    print(
        f"  {len(exchanges)} interactions of {len(report.pressed)} kinds, {unanswered} unanswered; "
        f"{report.standin.requests} requests; {report.audit.checked} messages checked; "
        f"{report.audit.timeouts} timeouts"
    )
    for excuse, count in report.audit.excused.items():
        print(f"  {count} excused: {excuse.value}")
    for fault in report.faults:
        print(f"  FAULT {fault}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=120, help="of play, for each database")
    parser.add_argument("--members", type=int, default=36)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--kills", type=int, default=3)
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    options = vars(parser.parse_args())
    gc.disable()  # Collecting among all that the stand-in remembers would stall it for seconds.
    chosen, has_faults = options.pop("database"), False
    for name in [chosen] if chosen else DATABASES:
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            address = f"sqlite:///{folder}/monkey.db"
            if name == "postgres":
                address = stack.enter_context(Postgres()).new_database()
            print(f"{name}, seed {options['seed']}:", flush=True)
            report = asyncio.run(run(address, folder, **options))
        describe(report)
        has_faults |= bool(report.faults)
    return int(has_faults)


if __name__ == "__main__":
    sys.exit(main())
