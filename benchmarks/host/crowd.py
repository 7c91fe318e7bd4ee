"""Thousands of presses at once, against the bare bot."""

import asyncio
import time

from benchmarks.host.players import seated, slowest
from benchmarks.host.rig import BARE_BOT, WINDOW, read, running, until_still

_ROUNDS = 2


async def all_at_once(new_database, count=2000):
    """The stand-in takes late answers too, so that every board can go on to the next round."""
    address = new_database()
    async with running(DATABASE_URL=address) as rig, running(command=BARE_BOT) as bare:
        players, yardsticks = [await seated(one.standin, count) for one in (rig, bare)]
        ours = theirs = 0
        for _ in range(_ROUNDS):
            ours += await _burst("The bot", rig, players)
            theirs += await _burst("The bare bot", bare, yardsticks)
        print(f"Answered within {WINDOW} s, as a share of the bare bot's: {ours / theirs:.0%}")
        saved = sum(len(moves.split()) for moves in read(address, "SELECT moves FROM solitaires"))
        print(f"Moves saved: {saved:,} of {count * _ROUNDS:,}")
        print("Boards left behind:", sum(not player.sees_last_move for player in players))
        print(f"Peak memory: {rig.peak_mb():.0f} MB, and the bare bot's {bare.peak_mb():.0f} MB")


async def _burst(name, rig, players):
    """Everyone presses once. Returns how many were answered in time."""
    standin = rig.standin
    standin.forget()
    began, requests = time.monotonic(), standin.requests
    made = [await player.press(wait=False) for player in players]
    async with asyncio.timeout(120):
        for press in made:
            await press.shown.wait()
    drawn = time.monotonic() - began
    await until_still(lambda: standin.requests, 0.3)
    in_time = sum(press.seconds <= WINDOW for press in made)
    print(
        f"{name}: {in_time:,} of {len(made):,} in time, slowest {slowest(made):.1f} s, "
        f"all drawn in {drawn:.1f} s, {(standin.requests - requests) / len(made):.2f} requests "
        f"a press, {rig.process.num_fds()} descriptors left open"
    )
    return in_time
