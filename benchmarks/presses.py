"""What the real process costs, through the stand-in: `python -m benchmarks.presses`."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import history
from benchmarks.rig import Player, running
from bot.storage.database import Database
from tests.support.postgres import Postgres
from tests.support.process import eventually
from tests.support.standin import DEFERRED_UPDATE

BARE = (sys.executable, str(Path(__file__).with_name("bare_bot.py")))
ROUNDS, GAMES = 15, 20
COMMANDS = [
    *(("leaderboard", {"table": table}) for table in range(4)),
    ("stats", {}),
    ("daily", {}),
]


async def alternate(*rigs):
    """For each rig, a list of rounds. The last press of a game is left for `cost` to measure."""
    rounds = [[] for _ in rigs]
    for _ in range(1 + ROUNDS):
        for rig, results in zip(rigs, rounds, strict=True):
            results.append(await rig.cost(await rig.players(GAMES), presses=17))
    return [results[1:] for results in rounds]  # The first round warms up.


def compare(ours, theirs, figure):
    ratios = sorted(a[figure] / b[figure] for a, b in zip(ours, theirs, strict=True))
    first, second = (median(row[figure] for row in rounds) for rounds in (ours, theirs))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    return f"{median(ratios):.2f}x ({spread}; {first:.2f} ms against {second:.2f})"


async def cost(database):
    async with running(DATABASE_URL=database()) as bot, running(command=BARE) as bare:
        ours, theirs = await alternate(bot, bare)
        print("CPU per press, against the bare bot:", compare(ours, theirs, 0))
        print("Requests per press:", max(row[2] for row in ours))
        players = await bot.players(GAMES)
        await bot.cost(players, presses=17)
        for name, label in ("the last press, with par", None), ("a review", "Review"):
            cpu, _, requests = await bot.cost(players, label)
            print(f"CPU for {name}: {cpu:.0f} ms in {requests:g} request")
        print(f"Peak memory of the bare bot: {bare.peak_mb():.0f} MB")


async def crowd(database):
    async with running(DATABASE_URL=database()) as bot:
        players = await bot.players(300)
        for name, presses in ("a card", 17), ("their last card", 1):
            made = []
            for _ in range(presses):
                made += await asyncio.gather(*(player.press() for player in players))
            deferred = sum(press.kind == DEFERRED_UPDATE for press in made)
            slowest = max(press.seconds for press in made)
            print(f"300 place {name} at once: slowest answer {slowest:.2f} s, {deferred} deferred")
        print(
            "Games with no move lost:", sum("Review" in p.board.buttons for p in players), "of 300"
        )
        await eventually(lambda: not any("Par isn't" in player.board.text for player in players))
        others = await asyncio.gather(*(Player(bot.standin).sit() for _ in range(20)))
        reviews = asyncio.gather(*(player.press("Review") for player in players[:20]))
        games = await asyncio.gather(*(player.play(17) for player in others))
        slowest = max(press.seconds for game in games for press in game)
        print(f"Slowest press beside 20 reviews: {slowest:.2f} s")
        await reviews
        print(f"Peak memory after that: {bot.peak_mb():.0f} MB")


async def locked(database):
    address = database()
    async with running(DATABASE_URL=address, quiet=False) as bot:
        players = await bot.players(50)
        with closing(Database(address)) as rival, rival.transaction() as tx:
            tx.exec_driver_sql("UPDATE solitaires SET hinted = hinted")
            made = await asyncio.gather(*(player.press() for player in players))
        assert all("try again" in press.text for press in made)
        print(f"Slowest of 50 told to try again: {max(press.seconds for press in made):.2f} s")


async def memory(database):
    async with running(DATABASE_URL=database()) as bot:
        for played in range(20, 5001, 20):
            players = await bot.players(20)
            await asyncio.gather(*(player.play(18) for player in players))
            await players[0].press("Review")
            if played in (500, 5000):
                print(f"Peak memory after {played:,} games: {bot.peak_mb():.0f} MB")


async def scale(database):
    addresses = database(), database()
    for address, games in zip(addresses, (1_000_000, 1_000), strict=True):
        history.fill(address, games)
    async with (
        running(DATABASE_URL=addresses[0]) as full,
        running(DATABASE_URL=addresses[1]) as new,
    ):
        print(
            "Time per press, 1,000,000 games against 1,000:",
            compare(*await alternate(full, new), 1),
        )
        for name, options in COMMANDS:
            runs = [await full.standin.command(history.REGULAR, name, **options) for _ in range(7)]
            times = [1000 * run.seconds for run in runs]
            print(f"/{name} {options or ''}: {median(times):.0f} ms, slowest {max(times):.0f}")


async def main():
    parts = {part.__name__: part for part in (cost, crowd, locked, scale, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--database", choices=("sqlite", "postgres"))
    args = parser.parse_args()
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        databases = {
            "sqlite": lambda: f"{tempfile.mkdtemp(dir=folder)}/games.db",
            "postgres": postgres.new_database,
        }
        for kind in [args.database] if args.database else databases:
            for name in [args.only] if args.only else parts:
                print(f"\n{kind}: {name}", flush=True)
                await parts[name](databases[kind])


if __name__ == "__main__":
    asyncio.run(main())
