"""How soon players hear that the database is not answering."""

import asyncio
import time
from contextlib import closing

from benchmarks.host.players import seated, slowest
from benchmarks.host.proxy import Proxy
from benchmarks.host.rig import running
from bot.chat.errors import NO_DATABASE
from bot.db.database import Database

_PLAYERS = 50


async def hung(new_database):
    async with (
        Proxy(new_database()) as proxy,
        running(DATABASE_URL=proxy.address, expects_trouble=True) as rig,
    ):
        players = await seated(rig.standin, _PLAYERS)
        proxy.is_flowing.clear()
        await _press_in_vain("hung", players)
        proxy.is_flowing.set()
        await _press_again(players)


async def locked(new_database):
    address = new_database()
    async with running(DATABASE_URL=address, expects_trouble=True) as rig:
        players = await seated(rig.standin, _PLAYERS)
        with closing(Database(address)) as rival, rival.transaction() as tx:
            tx.exec_driver_sql("UPDATE solitaires SET hinted = hinted")
            await _press_in_vain("locked", players)
        await _press_again(players)


async def _press_in_vain(state, players):
    began = time.monotonic()
    made = await asyncio.gather(*(player.press() for player in players))
    seconds = time.monotonic() - began
    told = sum(NO_DATABASE in press.text for press in made)
    print(f"Database {state}: {told} of {len(made)} told to try again within {seconds:.2f} s")
    print(f"Slowest first answer: {slowest(made):.2f} s")


async def _press_again(players):
    await asyncio.gather(*(player.press() for player in players))
    played = sum(player.sees_last_move for player in players)
    print(f"Next presses played once it is back: {played} of {len(players)}")
