"""`/healthz` and `/`, for hosts that want a port to be open and for uptime checkers."""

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

    async def healthz(_: web.Request) -> web.Response:
        gateway, database = await gateway_is_up(), await database_is_up()
        report = {
            "gateway": "connected" if gateway else "connecting",
            "database": "ok" if database else "unavailable",
        }
        return web.json_response(report, status=200 if database else 503)

    async with listening("PORT", port, {"/healthz": healthz, "/": healthz}):
        log.info("Serving /healthz on port %d.", port)
        yield
