"""`/healthz`, for hosts that want a port to be open."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from bot.config import BadSetting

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

    app = web.Application()
    app.router.add_get("/healthz", healthz)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, port=port).start()
        except OSError:
            raise BadSetting(
                f"Cannot listen on PORT {port}. Choose a free one, or unset it."
            ) from None
        log.info("Serving /healthz on port %d.", port)
        yield
    finally:
        await runner.cleanup()
