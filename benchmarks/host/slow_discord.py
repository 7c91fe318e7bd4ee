"""A minute in which Discord is very slow, and the recovery from it."""

import asyncio
import random
import time

from benchmarks.host.players import buttons, seated
from benchmarks.host.rig import WINDOW, read, running, until_still
from bot.features.solitaire import presses
from tests.support.exchange import UPDATE

_PLAYERS, _SLOW_SECONDS, _WATCHED_SECONDS = 100, 60, 15
_NORMAL = 1  # Seconds within which a press should redraw its board.


async def slow_minute(new_database):
    address = new_database()
    async with running(DATABASE_URL=address, expects_trouble=True) as rig:
        standin, made = rig.standin, []
        players = await seated(standin, _PLAYERS)
        standin.deadline, standin.latency, requests = WINDOW, (2, 10), standin.requests
        playing = [asyncio.create_task(_keep_pressing(player, made)) for player in players]
        await asyncio.sleep(_SLOW_SECONDS)
        standin.latency, recovered_at = (0, 0), time.monotonic()
        answered = sum(press.kind is not None for press in made)
        print(f"While Discord takes 2 to 10 s: {answered:,} of {len(made):,} presses answered")
        print(f"Requests a press meanwhile: {(standin.requests - requests) / len(made):.2f}")
        await asyncio.sleep(_WATCHED_SECONDS)
        for task in playing:
            task.cancel()
        await until_still(lambda: standin.requests, _NORMAL)
        bad = [press for press in made if press.kind != UPDATE or press.seconds > _NORMAL]
        lag = max(0, *(press.began - recovered_at for press in bad))
        print(f"Every press is normal again after: {lag:.1f} s, of {_WATCHED_SECONDS} watched")
        print("Boards left behind:", _count_behind(address, players))
        print(f"Peak memory: {rig.peak_mb():.0f} MB")


async def _keep_pressing(player, made):
    """A press about every three seconds on the board as it is, whether or not it has changed."""
    rng = random.Random(player.id)
    await asyncio.sleep(rng.uniform(0, 3))
    while True:
        button = rng.choice(buttons(player.board, presses.PlaceCard, presses.PlayAgain))
        made.append(await player.standin.press(player.id, player.board, button, wait=False))
        await asyncio.sleep(rng.uniform(2, 4))


def _count_behind(address, players):
    rows = read(address, "SELECT id || ' ' || moves FROM solitaires WHERE status = 'playing'")
    saved = {(game, str(len(moves))) for game, *moves in map(str.split, rows)}
    slots = (buttons(player.board, presses.PlaceCard) for player in players)
    return sum(tuple(ids[0].split(":")[1:3]) not in saved for ids in slots if ids)
