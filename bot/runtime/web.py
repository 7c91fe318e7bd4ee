"""A small web server on a port that a setting names."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.config import BadSetting


@asynccontextmanager
async def listening(setting: str, port: int, pages: Mapping[str, Handler]) -> AsyncIterator[None]:
    """Answer GET and HEAD for each path in `pages`, on every interface."""
    app = web.Application()
    for path, handler in pages.items():
        app.router.add_get(path, handler)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, port=port).start()
        except OSError:
            raise BadSetting(
                f"Cannot listen on {setting} {port}. Choose a free one, or unset it."
            ) from None
        yield
    finally:
        await runner.cleanup()
