"""The simulated Discord has no gateway that could fall silent."""

import discord


async def always_there(client: discord.AutoShardedClient, shard_id: int) -> bool:
    return True
