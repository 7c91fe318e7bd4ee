"""One deal of a party of fifty."""

import asyncio
import random
import time

from benchmarks.host.players import GAME, Player, buttons, slowest
from benchmarks.host.rig import running, until, until_still
from bot.features.party import presses
from bot.features.solitaire.presses import CompareInContest

_PLAYERS = 50


async def fifty_players(new_database):
    async with running(DATABASE_URL=new_database()) as rig:
        standin = rig.standin
        standin.latency = (0.05, 0.15)
        host, *guests = players = [Player(standin) for _ in range(_PLAYERS)]
        lobby = (await standin.command(host.id, "party")).message
        [join], [start] = buttons(lobby, presses.Join), buttons(lobby, presses.DealNext)
        joins = [await standin.press(guest.id, lobby, join, wait=False) for guest in guests]
        await until(lambda: all(press.kind for press in joins))
        print(f"{len(joins)} join at once: slowest answer {slowest(joins):.2f} s")
        await until_still(lambda: standin.requests, 0.5)

        await standin.press(host.id, lobby, start, wait=False)
        seconds = await until(lambda: len(_boards(standin)) == _PLAYERS)
        print(f"From Start until everyone has a board: {seconds:.2f} s")
        boards = _boards(standin)
        for player in players:
            player.board = boards[player.id]

        began, logged, cpu = time.monotonic(), len(standin.log), rig.cpu_ms()
        made = [press for game in await asyncio.gather(*map(_play, players)) for press in game]
        await until(lambda: buttons(lobby, CompareInContest), pause=0.01)
        revealed_at = time.monotonic()
        await until_still(lambda: standin.requests, 0.5)
        requests = standin.log[logged:]
        edits = sum(presses.Join.name in str(request.body) for request in requests)
        print(f"Requests a press, with scoreboard and reveal: {len(requests) / len(made):.2f}")
        print(f"Scoreboard edits: {edits} in {revealed_at - began:.0f} s")
        print(f"Slowest answer to a move: {slowest(made):.2f} s")
        last_move = max(press.began for press in made)
        print(f"From the last move to the reveal: {revealed_at - last_move:.2f} s")
        print(f"CPU for the deal: {rig.cpu_ms() - cpu:.0f} ms")


def _boards(standin):
    return {m["owner"]: m for m in standin.messages.values() if buttons(m, presses.PlaceInParty)}


async def _play(player):
    rng, made = random.Random(player.id), []
    for _ in range(GAME):
        await asyncio.sleep(rng.uniform(0.2, 0.8))
        made.append(await player.press())
    return made
