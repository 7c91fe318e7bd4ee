"""What lies between the bot and Discord's rules: delay, faults, and a record of each request."""

import asyncio
import math
import random
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import faults, wire
from tests.support.buckets import Buckets

_MESSAGE_PATHS = ("/api/interactions/", "/api/webhooks/", "/api/channels/")
_TOKEN_PATHS = ("/api/interactions/", "/api/webhooks/")


@dataclass(slots=True)
class Logged:
    """One request, listed when it arrived."""

    method: str
    path: str
    body: dict | list | None
    at: float  # By `time.monotonic`.
    status: int | None = None  # None while it is unanswered, and after a reset.
    code: int | None = None  # Discord's error, if one of its rules refused the request.
    applied: bool = False
    message_id: str | None = None  # Of the message that it posted, edited or fetched.
    target: str = ""  # The path and the query, as they were sent.
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    heads: list[bytes] = field(default_factory=list)  # Of each part of a form.


class Network:
    """Serves requests late or badly, as a test asks."""

    def __init__(self):
        self.log, self.requests = [], 0
        self.faults = []  # Those not yet used.
        self.rest_down = False
        self.latency = (0, 0)  # The least and the most seconds that a request takes.
        self.busiest_second = 0  # The most requests with the bot's token in any one second.
        self._last_second = deque()
        self._buckets, self._banned_until, self._banned_path = None, 0, ""
        self._delays, self._chaos, self._chaos_share = random.Random(0), None, 0
        self._calmed = asyncio.Event()

    @property
    def invalid(self):
        """The requests that count towards a ban."""
        return [entry for entry in self.log if entry.status in (401, 403, 429)]

    def limit(self, size, seconds):
        """Allow each route that many requests at a time in each channel, server or token."""
        self._buckets = Buckets(size, seconds)

    def ban(self, seconds, path="/api/"):
        """Turn every request away with a page of HTML. A ban of 0 seconds lifts it."""
        self._banned_until, self._banned_path = time.monotonic() + seconds, path

    def fail(self, path, status, *, times=1, method=None, **details):
        """Refuse the next matching requests, with a `code`, `html`, `retry_after` or `errors`."""
        self._plan(path, method, times, faults.Refuse(status, **details))

    def lose_reply(self, path, how="reset", *, times=1, method=None):
        """Apply the next matching requests, then answer with a "reset" or a "502"."""
        self._plan(path, method, times, faults.LOST_REPLIES[how])

    def reset(self, path, *, times=1, method=None):
        """Drop the next matching requests' connections without applying them."""
        self._plan(path, method, times, faults.Reset())

    def hang(self, path, *, times=1, method=None):
        """Hold the next matching requests until the returned handle is released."""
        hang = faults.Hang()
        self._plan(path, method, times, hang)
        return hang

    def delay_reply(self, path, *, method=None):
        """Apply the next matching request, and hold its reply until the handle is released."""
        late = faults.LateReply()
        self._plan(path, method, 1, late)
        return late

    def chaos(self, rng, share):
        """Make that share of the requests about messages fail, each in a random way."""
        self._chaos, self._chaos_share = rng, share
        self._calmed.clear()

    def calm(self):
        """End the chaos. The requests that it hung are dropped, and never applied."""
        self._chaos = None
        self._calmed.set()

    def _plan(self, path, method, times, fault):
        if times:
            self.faults.append(faults.Planned(path, method, fault, times))

    def _fault_for(self, request):
        if self.rest_down and request.path.startswith("/api/"):
            return faults.Refuse(503)
        if (
            left := self._banned_until - time.monotonic()
        ) > 0 and self._banned_path in request.path:
            return faults.Banned(math.ceil(left))
        for number, planned in enumerate(self.faults):
            if planned.matches(request):
                planned.times_left -= 1
                if not planned.times_left:
                    del self.faults[number]
                return planned.fault
        is_exposed = self._chaos and request.path.startswith(_MESSAGE_PATHS)
        if is_exposed and self._chaos.random() < self._chaos_share:
            return faults.any_fault(self._chaos, self._calmed)
        return None

    def _record(self, request, body):
        entry = Logged(request.method, request.path, body, time.monotonic())
        entry.target, entry.headers = request.raw_path, request.headers
        self.log.append(entry)
        self.requests += 1
        if request.headers.get("Authorization", "").startswith("Bot "):
            self._last_second.append(entry.at)
            while self._last_second[0] <= entry.at - 1:
                self._last_second.popleft()
            self.busiest_second = max(self.busiest_second, len(self._last_second))
        return entry

    def _socket_route(self, connect):
        """A handler for a WebSocket, which a planned fault can keep from opening."""

        async def handler(request):
            entry = self._record(request, None)

            async def apply():
                entry.status, entry.applied = 101, True
                return await connect(request)

            return await self._deliver(request, entry, apply, delay=0)

        return handler

    def _rest_route(self, rule):
        """A handler for `rule(request, body, uploads)`, which returns JSON or raises a Refusal."""

        async def handler(request):
            try:
                content = await wire.read(request)
            except ConnectionError:  # The process was killed in mid-request.
                return web.Response(status=400)
            entry = self._record(request, content.body)
            entry.heads = content.heads

            async def apply():
                return await (self._buckets.run(request, obey) if self._buckets else obey())

            async def obey():
                try:
                    _check_form(request, content)
                    result = rule(request, content.body, content.uploads)
                except wire.Refusal as refusal:
                    entry.code = refusal.body["code"]
                    return wire.reply(refusal.body, refusal.status)
                entry.applied = True
                if isinstance(result, dict):
                    entry.message_id = result.get("id")
                return wire.reply(result)

            return await self._deliver(request, entry, apply, self._delays.uniform(*self.latency))

        return handler

    async def _deliver(self, request, entry, apply, delay):
        fault = self._fault_for(request)
        if delay:
            await asyncio.sleep(delay / 2)
        try:
            response = await (fault.run(apply) if fault else apply())
        except ConnectionError:  # The process was killed with its WebSocket open.
            response = None
        if delay:
            await asyncio.sleep(delay / 2)
        if response is None:
            wire.reset(request)
            return web.Response()
        entry.status = response.status
        return response


def _check_form(request, content):
    is_by_bot = request.headers.get("Authorization", "").startswith("Bot ")
    if not is_by_bot and not request.path.startswith(_TOKEN_PATHS):
        raise wire.Refusal(0)
    if content.is_malformed:
        raise wire.Refusal(50109)
