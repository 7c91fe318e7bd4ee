"""The process's peak memory."""

import asyncio

from benchmarks.host.cpu import until_assessed
from benchmarks.host.players import GAME, seated, slowest
from benchmarks.host.rig import read, running, until

_SERVERS, _CROWD, _REVIEWS = 2500, 300, 20


async def many_servers(new_database, count=_SERVERS, **settings):
    address = new_database()
    async with running(
        DATABASE_URL=address, servers=count, channels=40, roles=25, **settings
    ) as rig:
        await until(lambda: read(address, "SELECT count(*) FROM guilds") == [count], pause=0.5)
        players = await seated(rig.standin, 20)
        await asyncio.gather(*(player.play(GAME) for player in players))
        if "FEATURES_OFF" not in settings:
            await players[0].press("Review")
        await until_assessed(address)
        print(f"Peak memory with {count:,} servers, after 20 games: {rig.peak_mb():.0f} MB")


async def crowd_and_reviews(new_database):
    address = new_database()
    async with running(DATABASE_URL=address) as rig:
        players = await seated(rig.standin, _CROWD)
        made = []
        for _ in range(GAME):
            made += await asyncio.gather(*(player.press() for player in players))
        print(f"{_CROWD} play a game in step: slowest answer {slowest(made):.2f} s")
        print(f"Games finished: {sum(player.has_finished for player in players)} of {_CROWD}")
        await until_assessed(address)
        others = await seated(rig.standin, 20)
        reviews = asyncio.gather(*(player.press("Review") for player in players[:_REVIEWS]))
        games = await asyncio.gather(*(player.play(GAME - 1) for player in others))
        await reviews
        print(f"Slowest press beside {_REVIEWS} reviews: {max(map(slowest, games)):.2f} s")
        print(f"Peak memory with the crowd and the reviews: {rig.peak_mb():.0f} MB")
