"""What simcord's page needs to be played on. It leans on simcord's internals."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media
from simcord.preview._server import PreviewServer


class PolishedServer(PreviewServer):
    """Takes the place of the page's own server."""

    def __init__(self, page: Preview, port: int) -> None:
        super().__init__(page, port)
        self._turn, self._act = asyncio.Lock(), page._action
        page._server, page._media_worker = self, _OwnPictures()
        page._action = self._act_in_turn  # type: ignore[method-assign]

    async def refresh(self) -> None:
        async with self._turn:
            await self.preview.refresh()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord would drop a press that crosses a refresh, which Discord does not."""
        async with self._turn:
            revision = self.preview._get_page(context_id).revision
            return await self._act(context_id, {**body, "published_revision": revision})

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js" and isinstance(response.body, bytes):
            response.body += Path(__file__).with_name("polish.js").read_bytes()
        return response


class _OwnPictures(MediaWorker):
    """simcord starts a process to check each picture, in turn. The bot drew these itself."""

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        return await asyncio.to_thread(_process_media, blob, media_time)
