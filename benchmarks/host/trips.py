"""Round trips to PostgreSQL for each action."""

import asyncio
from collections import defaultdict

from benchmarks.host.chat import until_shown
from benchmarks.host.proxy import Proxy
from benchmarks.host.rig import running, server_ids, until, until_still
from benchmarks.host.tour import Tour

_TOURS = 3
_EDITS_THE_POST = "daily, the last move"
_REDRAWN_LATER = ("challenge, the last move", "the move that ends the deal")


async def round_trips(new_database):
    """Timed work and new connections only ever add trips, so the least of a few tours counts."""
    before_answer, in_all = defaultdict(list), defaultdict(list)
    async with (
        Proxy(new_database()) as proxy,
        running(DATABASE_URL=proxy.address, servers=_TOURS) as rig,
    ):

        async def watch(name, send):
            if name is None:
                await until_shown(name, send)
                return
            if name == _EDITS_THE_POST:  # An edit soon after another would wait, uncounted.
                await asyncio.sleep(5)
            start = proxy.trips
            exchange = await send()
            await until(lambda: exchange.kind, pause=0)
            before_answer[name].append(proxy.trips - start)
            await until_still(lambda: proxy.trips + rig.standin.requests, 0.05)
            in_all[name].append(proxy.trips - start)
            if name.endswith(_REDRAWN_LATER):  # Or another action would pay for the redraw.
                await asyncio.sleep(3)

        for server_id in server_ids(_TOURS):
            tour = Tour(rig.standin, server_id, watch)
            await tour.play()
    names = defaultdict(list)
    for name, counts in in_all.items():
        first = min(before_answer[name])
        is_split = first < min(counts)
        names[min(counts)].append(f"{name} ({first} before the answer)" if is_split else name)
    for count in sorted(names):
        print(f"{count} round trips: {'; '.join(names[count])}")
    print("Kinds of press not measured:", ", ".join(tour.unpressed()) or "none")
