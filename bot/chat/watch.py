"""Watching discord.py's requests on the wire, through its `http_trace` option.

The library has no deadline under five minutes, repeats a POST after a 5xx, and must never be
cancelled while it sleeps out a rate limit. So a deadline runs only while a request is on the wire.
"""

import asyncio
import logging
import re
import time
from contextvars import ContextVar
from dataclasses import dataclass
from types import SimpleNamespace

import aiohttp

from bot.chat import clock
from bot.chat.failures import Failure

log = logging.getLogger(__name__)

DEADLINE = 10.0
_BOT_REQUESTS_A_SECOND = 40  # Discord allows 50, and the network bunches them up.
_FIRST_BLOCK, _LONGEST_BLOCK = 0.25, 60.0
_STRIKES = 4  # After this many 429s in a row from Discord's firewall, the route counts as blocked.
_FIRST_ANSWERS = "POST /interactions/*/callback"
_IDS_AND_TOKENS = re.compile(r"(?:(?<=/webhooks)|(?<=/interactions))/\d+/[^/]+|/\d+|/@original")


@dataclass(frozen=True)
class Call:
    """The deadline of one of our own calls to discord.py.

    Other cogs' requests are rate-limited, but get no deadline.
    """

    timeout: asyncio.Timeout
    seconds: float  # Allowed for the reply, once the request is sent.


current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)


@dataclass(frozen=True)
class _Block:
    until: float
    strikes: int


class Watch(aiohttp.TraceConfig):
    """Paces requests, learns the time, and holds back routes that Discord's proxy has blocked."""

    def __init__(self) -> None:
        super().__init__()
        self.taken_at = 0  # When Discord last answered any request with a success.
        self._blocks: dict[str, _Block] = {}  # By route.
        self._turns, self._next_turn = asyncio.Lock(), 0.0
        self.on_request_start.append(self._starting)
        self.on_request_headers_sent.append(self._sent)
        self.on_request_end.append(self._ended)
        self.on_request_exception.append(self._broken)

    @property
    def is_paused(self) -> bool:
        """Whether first answers are blocked, so that no game can be played."""
        block = self._blocks.get(_FIRST_ANSWERS)
        return block is not None and block.strikes >= _STRIKES

    @property
    def wants_probe(self) -> bool:
        return self.is_paused and self._blocks[_FIRST_ANSWERS].until <= clock.exact()

    async def _starting(
        self, _: object, noted: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        path = re.sub(r"^/api(/v\d+)?", "", request.url.path)
        noted.route = f"{request.method} {_IDS_AND_TOKENS.sub('/*', path)}"
        call = current_call.get()
        if call:
            self._hold_back(_FIRST_ANSWERS if self.is_paused else noted.route)
        if "Authorization" in request.headers:
            await self._wait_for_turn()
        noted.sent_at = time.monotonic()
        if call:
            call.timeout.reschedule(asyncio.get_running_loop().time() + DEADLINE)

    def _hold_back(self, route: str) -> None:
        """Raise while a route is blocked. When its time is up, one request goes as a probe."""
        if block := self._blocks.get(route):
            if (left := block.until - clock.exact()) > 0 and block.strikes >= _STRIKES:
                raise Failure(429, retry_after=left)
            self._blocks[route] = _Block(clock.exact() + DEADLINE, block.strikes)

    async def _wait_for_turn(self) -> None:
        """Space requests evenly.

        Each wait counts from when the last request really left, or several would leave at once
        after a stall.
        """
        async with self._turns:
            while (wait := self._next_turn - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._next_turn = time.monotonic() + 1 / _BOT_REQUESTS_A_SECOND

    async def _sent(self, *_: object) -> None:
        if call := current_call.get():
            call.timeout.reschedule(asyncio.get_running_loop().time() + call.seconds)

    async def _ended(
        self, _: object, noted: SimpleNamespace, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response, call = request.response, current_call.get()
        # The API's own rate limits come with a Via header. Without one, it is the firewall's.
        is_blocked = response.status == 429 and "Via" not in response.headers
        seconds = response.headers.get("Retry-After", "")
        retry_after = float(seconds) if re.fullmatch(r"\d+(\.\d+)?", seconds) else 0
        if is_blocked:
            self._note_block(noted.route, retry_after)
        elif response.status < 500:
            self._note_open(noted.route)
        if response.status < 300:
            clock.note_reply(response.headers.get("Date", ""), noted.sent_at)
            self.taken_at = clock.now()
        if call is None:
            return
        await response.read()
        call.timeout.reschedule(None)
        # Raising here keeps the library from repeating a post, or sleeping past a first answer.
        if response.status >= 500 or (response.status == 429 and noted.route == _FIRST_ANSWERS):
            raise Failure(response.status, retry_after=retry_after)

    async def _broken(
        self, _: object, __: object, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        """On macOS and Windows the library would repeat a post whose connection was reset."""
        if current_call.get() and isinstance(request.exception, OSError):
            raise Failure

    def _note_block(self, route: str, retry_after: float) -> None:
        """Note a 429 from the firewall, after which this route's requests wait for a while.

        One 429 that names no waiting time may be a fluke, so it takes a few of those to block.
        """
        route = _FIRST_ANSWERS if self.is_paused else route
        before = self._blocks[route].strikes if route in self._blocks else 0
        strikes = max(before + 1, _STRIKES if retry_after else 1)
        seconds = min(retry_after or _FIRST_BLOCK * 2 ** min(strikes, 10), _LONGEST_BLOCK)
        self._blocks[route] = _Block(clock.exact() + seconds, strikes)
        if before < _STRIKES <= strikes:
            paused = "nothing is sent and games' clocks stop" if self.is_paused else "they wait"
            log.warning(
                "Discord has blocked this address for requests to %s (HTTP 429), which other "
                "programs on a shared host can cause. Until a probe gets through, %s.",
                route,
                paused,
            )

    def _note_open(self, route: str) -> None:
        block = self._blocks.pop(_FIRST_ANSWERS if self.is_paused else route, None)
        if block and block.strikes >= _STRIKES:
            log.info("Discord takes requests again.")
