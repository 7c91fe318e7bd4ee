"""One HTTP request to Discord, sent once.

discord.py's own client sleeps and repeats inside a request, past an interaction's three seconds,
and cancelling it during a global rate limit would stop all its later requests.
"""

import asyncio
import json
import secrets
from dataclasses import dataclass, field
from typing import Any, Protocol

import aiohttp
import discord
from yarl import URL

from bot.transport.components import Json
from bot.transport.failures import Failure

_SOCKETS = 256  # For first answers, and as many again for everything else.
_BOT_REQUESTS_A_SECOND = 40  # Discord allows 50, and the network bunches them up.
_BOUNDARY = secrets.token_hex(16)


@dataclass(frozen=True)
class Request:
    method: str
    path: str = field(repr=False)  # It may hold a token.
    body: Json | None = None
    files: tuple[bytes, ...] = ()  # PNG pictures.

    @property
    def is_by_bot(self) -> bool:
        """Any other request is authorised by the interaction's token in its path."""
        return self.path.startswith("/channels/")

    @property
    def is_first_answer(self) -> bool:
        return self.path.startswith("/interactions/")


class Wire(Protocol):
    async def send(self, request: Request) -> Json:
        """Discord's reply, or raise `Failure`."""

    async def close(self) -> None: ...


class HttpWire:
    def __init__(self, library: discord.http.HTTPClient) -> None:
        self._library = library  # It holds the token, the proxy and the user agent.
        self._first_answers, self._others = _session(), _session()
        self._next_turn = 0.0

    async def send(self, request: Request) -> Json:
        data, content_type = _encoded(request)
        headers = {"User-Agent": self._library.user_agent, "Content-Type": content_type}
        if request.is_by_bot:
            headers["Authorization"] = f"Bot {self._library.token}"
            await self._wait_for_turn()
        session = self._first_answers if request.is_first_answer else self._others
        url = URL(discord.http.Route.BASE + request.path, encoded=True)
        try:
            async with session.request(
                request.method, url, data=data, headers=headers, proxy=self._library.proxy
            ) as response:
                body = _decoded(await response.read())
        except (aiohttp.ClientError, OSError):
            raise Failure from None
        if response.status < 300:
            return body
        failure = Failure(response.status, _with_retry_after(body, response))
        if body.get("global") and request.is_by_bot:
            self._next_turn = asyncio.get_running_loop().time() + failure.retry_after
        raise failure

    async def _wait_for_turn(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_turn)
        self._next_turn = turn + 1 / _BOT_REQUESTS_A_SECOND
        await asyncio.sleep(turn - now)

    async def close(self) -> None:
        await self._first_answers.close()
        await self._others.close()


def _session() -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=_SOCKETS)
    no_limit = aiohttp.ClientTimeout()  # Each caller sets its own deadline.
    return aiohttp.ClientSession(
        connector=connector, cookie_jar=aiohttp.DummyCookieJar(), timeout=no_limit
    )


def _encoded(request: Request) -> tuple[bytes | None, str]:
    if request.body is None:
        return None, "application/json"
    body = json.dumps(request.body, separators=(",", ":")).encode()
    if not request.files:
        return body, "application/json"
    # aiohttp's multipart writer makes a system call for each part, and cost more than the JSON.
    parts = [_part('name="payload_json"', "application/json", body)]
    for number, picture in enumerate(request.files):
        names = f'name="files[{number}]"; filename="picture{number}.png"'
        parts.append(_part(names, "image/png", picture))
    data = b"".join([*parts, f"--{_BOUNDARY}--\r\n".encode()])
    return data, f"multipart/form-data; boundary={_BOUNDARY}"


def _part(names: str, content_type: str, content: bytes) -> bytes:
    head = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\n"
    return f"{head}Content-Type: {content_type}\r\n\r\n".encode() + content + b"\r\n"


def _decoded(data: bytes) -> Json:
    """Empty for no content, and for the pages of HTML that Discord's proxy sends."""
    if not data.startswith(b"{"):
        return {}
    try:
        body: Json = json.loads(data)
    except ValueError:
        return {}
    return body


def _with_retry_after(body: Json, response: aiohttp.ClientResponse) -> dict[str, Any]:
    header = response.headers.get("Retry-After", "")
    return {"retry_after": int(header), **body} if header.isdecimal() else body
