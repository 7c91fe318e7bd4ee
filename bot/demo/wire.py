"""Requests to the simulated Discord, which takes the place of discord.py's HTTP client."""

import io

import discord
from discord.http import HTTPClient, Route
from yarl import URL

from bot.transport.requests import Request, Response


class SimulatedWire:
    def __init__(self, library: HTTPClient) -> None:
        self._library = library

    async def send(self, request: Request) -> Response:
        url = URL(request.path, encoded=True)
        files = [
            discord.File(io.BytesIO(picture), f"picture{number}.png")
            for number, picture in enumerate(request.files)
        ]
        try:
            reply = await self._library.request(
                Route(request.method, url.path),
                json=request.body,
                files=files,
                params=dict(url.query),
            )
        except discord.HTTPException as error:
            body = {"code": error.code, "errors": {"_errors": [{"message": error.text}]}}
            return Response(error.status, body, {"Via": "simcord"})
        return Response(200, reply or {})

    async def close(self) -> None:
        pass
