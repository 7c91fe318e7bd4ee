"""`/healthz`, `/` and `/livez`, for hosts that want a port to be open and for uptime checkers."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from bot.runtime.web import listening

log = logging.getLogger(__name__)
Check = Callable[[], Awaitable[bool]]


@asynccontextmanager
async def serving(port: int, gateway_is_up: Check, database_is_up: Check) -> AsyncIterator[None]:
    """503 without the database. A slow login stays 200, since a restart would make it worse."""

    async def gateway() -> dict[str, str]:
        return {"gateway": "connected" if await gateway_is_up() else "connecting"}

    async def healthz(_: web.Request) -> web.Response:
        database = await database_is_up()
        report = await gateway() | {"database": "ok" if database else "unavailable"}
        return web.json_response(report, status=200 if database else 503)

    async def livez(_: web.Request) -> web.Response:
        """Leaves the database alone, so that a pinger does not keep it awake."""
        return web.json_response(await gateway())

    async with listening("PORT", port, {"/healthz": healthz, "/": healthz, "/livez": livez}):
        log.info("Serving /healthz and /livez on port %d.", port)
        yield
