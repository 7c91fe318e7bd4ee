"""How long a restart keeps players waiting, against the bare bot."""

import time
from statistics import median

from benchmarks.host.rig import BARE_BOT, starting, until

_ROUNDS = 7


async def launch_to_gateway(new_database):
    address = new_database()
    await _seconds(DATABASE_URL=address)  # This one creates the tables.
    rounds = [
        (await _seconds(DATABASE_URL=address), await _seconds(command=BARE_BOT))
        for _ in range(_ROUNDS)
    ]
    ratio = median(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"From launch to the gateway: {ratio:.2f}x ({ours:.2f} s against {theirs:.2f})")


async def _seconds(**options):
    began = time.monotonic()
    async with starting(**options) as rig:
        await until(lambda: rig.standin.gateway.sessions, pause=0.005)
        return time.monotonic() - began
