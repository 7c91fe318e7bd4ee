"""The ways in which one request to the stand-in can go wrong.

Each fault's `run` is given a function that applies the request. It returns the response, or None
to drop the connection.
"""

import asyncio
import re
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import wire


@dataclass(frozen=True)
class Refuse:
    """An error, with nothing applied."""

    status: int
    code: int = 0
    html: bool = False
    retry_after: float = 0.1
    errors: dict | None = None

    async def run(self, apply):
        if self.html:
            return web.Response(
                text="<html>No</html>", status=self.status, content_type="text/html"
            )
        body = {"code": self.code, "message": "Refused"}
        if self.status == 429:
            body |= {"retry_after": self.retry_after, "global": False}
        if self.errors:
            body["errors"] = self.errors
        return wire.reply(body, self.status)


@dataclass(frozen=True)
class Banned:
    """The page with which Discord's proxy turns an address away. It has no Via header."""

    seconds: int

    async def run(self, apply):
        response = await Refuse(429, html=True).run(apply)
        response.headers["Retry-After"] = str(self.seconds)
        return response


@dataclass(frozen=True)
class Reset:
    """A dropped connection, with nothing applied."""

    async def run(self, apply):
        return None


@dataclass(frozen=True)
class LoseReply:
    """The request is applied, and then another fault takes the place of its reply."""

    instead: Refuse | Reset

    async def run(self, apply):
        await apply()
        return await self.instead.run(apply)


@dataclass(frozen=True)
class Hang:
    """Neither applied nor answered, until it is released."""

    caught: asyncio.Event = field(default_factory=asyncio.Event)
    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self):
        """Apply the request late, even if its sender has given up."""
        self._released.set()

    async def run(self, apply):
        self.caught.set()
        await self._released.wait()
        return await apply()


@dataclass(frozen=True)
class LateReply(Hang):
    """Applied at once, and answered only when it is released."""

    async def run(self, apply):
        response = await apply()
        self.caught.set()
        await self._released.wait()
        return response


@dataclass(frozen=True)
class Silence:
    """Never applied or answered. The connection is dropped when `until` is set."""

    until: asyncio.Event

    async def run(self, apply):
        await self.until.wait()


@dataclass
class Planned:
    """A fault that waits for requests with this path and method."""

    path: str
    method: str | None
    fault: Refuse | Reset | LoseReply | Hang
    times_left: int

    def matches(self, request):
        return self.method in (None, request.method) and re.search(self.path, request.path)


LOST_REPLIES = {"reset": LoseReply(Reset()), "502": LoseReply(Refuse(502))}


def any_fault(rng, calmed):
    """One of the passing faults, each kind as likely as the next."""
    rate_limit = Refuse(429, retry_after=round(rng.uniform(0.1, 3), 2))
    lost_reply = rng.choice(list(LOST_REPLIES.values()))
    return rng.choice([Refuse(502), rate_limit, Reset(), lost_reply, Silence(calmed)])
