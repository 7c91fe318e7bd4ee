"""Asking the gateway whether it is still there. It leans on discord.py's internals.

A connection can go silent without closing, and the library takes over a minute to notice.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.transport.failures import TROUBLE

Pulse = Callable[[discord.AutoShardedClient, int], Awaitable[bool]]
_PATIENCE = 3.0


async def heartbeat(client: discord.AutoShardedClient, shard_id: int) -> bool:
    """Whether a heartbeat is answered. Any press that was made before it has then been heard."""
    socket = client._get_websocket(shard_id=shard_id)
    if keep_alive := socket._keep_alive:
        sent_at = time.perf_counter()
        with suppress(TimeoutError, discord.ConnectionClosed, *TROUBLE):
            async with asyncio.timeout(_PATIENCE):
                await socket.send_heartbeat(keep_alive.beat())
                while keep_alive._last_ack < sent_at:  # The library has no event for it.
                    await asyncio.sleep(0.02)
                return True
    return False
