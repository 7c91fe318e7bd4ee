"""A program that plays both games and uses the rest of what every copy of the bot must have."""

import asyncio
import logging
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import simcord

from bot.core.service import Service
from bot.db import backups
from tests.support.world import World, new_bot


async def use_the_two_games(world):
    ann, bob = world.first, world.second
    assert "Play again" in (await world.play(ann)).buttons
    table = await world.command(ann, "duel")
    await world.press(bob, table, "Accept")
    for _ in range(2):
        for player in ann, bob:
            if "Stand" in table.buttons:
                await world.press(player, table, "Stand")
    assert "Rematch" in table.buttons
    assert "Solitaire" in (await world.command(ann, "help")).buttons
    await world.forget(ann)
    assert str(ann.id) not in str(await world.stored("solitaires"))


async def main(file):
    with closing(Service(str(file))) as service:
        await service.migrate()
        async with simcord.run(new_bot(service), settle_timeout=60, check_errors=False) as env:
            world = World(env, service)
            await env.settle()
            await world.tick()
            await use_the_two_games(world)
            print(*env.bot.loaded.off)
    backups.nightly(file, datetime.now(UTC))


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    asyncio.run(main(Path(sys.argv[1])))
