"""A PostgreSQL server that is far away."""

import asyncio
import time

from benchmarks.host.players import buttons, new_user, seated, slowest
from benchmarks.host.proxy import Proxy
from benchmarks.host.rig import WINDOW, read, running, starting, until
from bot.features.duel import presses
from bot.features.party import presses as party_presses
from tests.support.payloads import User

_SERVERS, _GUESTS = 300, 49


async def far_database(new_database):
    async with Proxy(new_database()) as proxy, running(DATABASE_URL=proxy.address) as rig:
        players = await seated(rig.standin, 25)
        proxy.delay = 0.08
        await _duels_beside_presses(rig.standin, players[:15])
        began = time.monotonic()
        games = await asyncio.gather(*(player.play(10) for player in players))
        rate = sum(map(len, games)) / (time.monotonic() - began)
        print(f"Presses a second at 80 ms: {rate:.1f}")
        await _joins_beside_presses(rig.standin, players[:15])


async def _duels_beside_presses(standin, players):
    duels = [standin.command(new_user(), "duel", opponent=User(new_user())) for _ in range(8)]
    made = await asyncio.gather(*duels, *(player.press() for player in players))
    await asyncio.sleep(2)  # For a placeholder to give way to its invitation.
    posted = sum(
        any(buttons(message, presses.Accept) for message in [duel.message, *duel.followups])
        for duel in made[:8]
    )
    played = sum(player.sees_last_move for player in players)
    late = sum(exchange.seconds > WINDOW for exchange in made)
    print(f"Eight /duel at once at 80 ms: {8 - posted} failed")
    print(f"{len(players)} presses beside them: {len(players) - played} failed")
    print(f"Slowest first answer of them all: {slowest(made):.2f} s, {late} late")


async def _joins_beside_presses(standin, players):
    lobby = (await standin.command(new_user(), "party")).message
    [join] = buttons(lobby, party_presses.Join)
    began = time.monotonic()
    for _ in range(_GUESTS):
        await standin.press(new_user(), lobby, join, wait=False)
    await asyncio.gather(*(player.press() for player in players))
    played = time.monotonic() - began
    print(f"{len(players)} presses beside {_GUESTS} Joins: all drawn in {played:.1f} s")


async def first_start(new_database):
    address = new_database()
    async with (
        Proxy(address, delay=0.05) as proxy,
        starting(DATABASE_URL=proxy.address, servers=_SERVERS) as rig,
    ):
        began = time.monotonic()
        await until(lambda: rig.standin.gateway.sessions, pause=0.005)
        connected, trips = time.monotonic(), proxy.trips
        await until(lambda: read(address, "SELECT count(*) FROM guilds") == [_SERVERS])
        print(f"First start at 50 ms: connected in {connected - began:.1f} s, {trips} round trips")
        seconds, trips = time.monotonic() - connected, proxy.trips - trips
        print(f"{_SERVERS} servers saved {seconds:.1f} s later, in at most {trips} round trips")
