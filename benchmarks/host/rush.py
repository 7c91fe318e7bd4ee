"""Fifty members press at once in one game, with PostgreSQL 80 ms away."""

import asyncio
import time
from contextlib import asynccontextmanager

from benchmarks.host.players import GAME, Player, buttons, in_batches, seated, slowest
from benchmarks.host.proxy import Proxy
from benchmarks.host.rig import read, running, until, until_still
from bot.chat.errors import NO_DATABASE
from bot.features.challenge.presses import ChallengeFriends, TakeChallenge
from bot.features.party import presses as party_presses
from bot.features.solitaire.presses import CompareInContest, PlaceInChallenge
from tests.support import messages

_PLAYERS, _DELAY = 50, 0.08


async def one_party(new_database):
    async with _rig(new_database()) as (proxy, standin):
        host, *guests = players = [Player(standin) for _ in range(_PLAYERS)]
        lobby = (await standin.command(host.id, "party", deals=2)).message
        [join], [start] = (
            buttons(lobby, party_presses.Join),
            buttons(lobby, party_presses.DealNext),
        )
        async with _far(proxy, standin, f"{len(guests)} Joins and a Start") as made:
            made += [await standin.press(guest.id, lobby, join, wait=False) for guest in guests]
            made.append(await standin.press(host.id, lobby, start, wait=False))
            await _until_all_sit(standin, players, party_presses.PlaceInParty)
        await asyncio.gather(*(player.play(GAME - 1) for player in players))
        async with _far(proxy, standin, f"{_PLAYERS} last moves in a party") as made:
            made += [await player.press(wait=False) for player in players]
            await until(lambda: all(player.sees_last_move for player in players), limit=60)
            await until(lambda: buttons(lobby, CompareInContest), limit=60)


async def one_challenge(new_database):
    address = new_database()
    async with _rig(address) as (proxy, standin):
        card = await challenge_card(standin)
        [take] = buttons(card, TakeChallenge)
        players = [Player(standin) for _ in range(_PLAYERS)]
        async with _far(proxy, standin, f"{_PLAYERS} take a challenge") as made:
            made += [await standin.press(one.id, card, take, wait=False) for one in players]
            await _until_all_sit(standin, players, PlaceInChallenge)
        await in_batches(lambda player: player.play(GAME - 1), players)
        async with _far(proxy, standin, f"{_PLAYERS} last moves in a challenge") as made:
            made += [await player.press(wait=False) for player in players]
            await until(lambda: all(player.has_finished for player in players), limit=60)
    [saved] = read(address, "SELECT count(*) FROM solitaires WHERE status = 'finished'")
    print(f"Takers' games saved: {saved - 1}")


async def challenge_card(standin):
    [maker] = await seated(standin, 1)
    await maker.play(GAME)
    [button] = buttons(maker.board, ChallengeFriends)
    return (await standin.press(maker.id, maker.board, button)).message


@asynccontextmanager
async def _rig(address):
    async with Proxy(address) as proxy, running(DATABASE_URL=proxy.address) as rig:
        yield proxy, rig.standin


@asynccontextmanager
async def _far(proxy, standin, name):
    """Time a block with the database far away. The block lists its presses."""
    await until_still(lambda: standin.requests + proxy.trips, 0.5)
    proxy.delay, began, made = _DELAY, time.monotonic(), []
    yield made
    seconds = time.monotonic() - began
    await until_still(lambda: standin.requests, 1)
    proxy.delay = 0
    answers = (message for press in made for message in [press.original, *press.followups])
    failed = sum(NO_DATABASE in messages.text_of(answer["components"]) for answer in answers)
    print(f"{name} at 80 ms: all drawn in {seconds:.1f} s, {failed} failed")
    print(f"Slowest first answer to them: {slowest(made):.2f} s")


async def _until_all_sit(standin, players, kind):
    def boards():
        return {m["owner"]: m for m in standin.messages.values() if buttons(m, kind)}

    await until(lambda: len(boards()) == len(players), limit=60)
    found = boards()
    for player in players:
        player.board = found[player.id]
