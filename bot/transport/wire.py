"""One HTTP request to Discord, sent once.

discord.py's own client sleeps and repeats inside a request, past an interaction's three seconds,
and cancelling it during a global rate limit would stop all its later requests.
"""

import asyncio
import json
import time
from typing import Protocol

import aiohttp
import discord
from yarl import URL

from bot.transport import clock
from bot.transport.components import Json
from bot.transport.failures import Failure
from bot.transport.requests import Endpoint, Request, Response

_SOCKETS = 256  # For first answers, and as many again for everything else.
_BOT_REQUESTS_A_SECOND = 40  # Discord allows 50, and the network bunches them up.


class Wire(Protocol):
    async def send(self, request: Request) -> Response:
        """Discord's reply, whatever its status. Raises `Failure` if none comes."""

    async def close(self) -> None: ...


class HttpWire:
    def __init__(self, library: discord.http.HTTPClient) -> None:
        self._library = library  # It holds the token, the proxy and the user agent.
        self._first_answers, self._others = _session(), _session()
        self._turns, self._next_turn = asyncio.Lock(), 0.0

    async def send(self, request: Request) -> Response:
        headers = {"User-Agent": self._library.user_agent}
        if request.body is not None and not request.files:
            headers["Content-Type"] = "application/json"
        if request.is_by_bot:
            headers["Authorization"] = f"Bot {self._library.token}"
            await self._wait_for_turn()
        session = self._first_answers if request.endpoint is Endpoint.ANSWER else self._others
        url = URL(discord.http.Route.BASE + request.path, encoded=True)
        data, sent_at = _encoded(request), time.monotonic()
        try:
            async with session.request(
                request.method, url, data=data, headers=headers, proxy=self._library.proxy
            ) as reply:
                response = Response(reply.status, _decoded(await reply.read()), reply.headers)
        except (aiohttp.ClientError, OSError):
            raise Failure from None
        if response.status < 300:
            clock.note_reply(response.headers.get("Date", ""), sent_at)
        elif request.is_by_bot and "X-RateLimit-Global" in response.headers:
            wait = response.number("Retry-After") or 0
            self._next_turn = time.monotonic() + wait
        return response

    async def _wait_for_turn(self) -> None:
        """Turns are not booked ahead, or a busy moment would let several go together."""
        async with self._turns:
            while (wait := self._next_turn - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._next_turn = time.monotonic() + 1 / _BOT_REQUESTS_A_SECOND

    async def close(self) -> None:
        await self._first_answers.close()
        await self._others.close()
        clock.forget()


def _session() -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=_SOCKETS)
    no_limit = aiohttp.ClientTimeout()  # Each caller sets its own deadline.
    return aiohttp.ClientSession(
        connector=connector, cookie_jar=aiohttp.DummyCookieJar(), timeout=no_limit
    )


def _encoded(request: Request) -> str | aiohttp.FormData | None:
    if request.body is None:
        return None
    body = json.dumps(request.body, separators=(",", ":"))
    if not request.files:
        return body
    form = aiohttp.FormData(quote_fields=False)  # Discord wants the brackets as they are.
    form.add_field("payload_json", body)
    for number, picture in enumerate(request.files):
        form.add_field(
            f"files[{number}]",
            picture,
            filename=f"picture{number}.png",
            content_type="application/octet-stream",
        )
    return form


def _decoded(data: bytes) -> Json:
    try:
        body = json.loads(data)
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
