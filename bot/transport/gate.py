"""Sending a request only when Discord would take it, and noting what came of it."""

import asyncio
import logging

from bot.figures import Figures
from bot.transport import clock
from bot.transport.buckets import Buckets
from bot.transport.failures import Failure, Withheld
from bot.transport.requests import Request, Response
from bot.transport.wire import Wire

log = logging.getLogger(__name__)
_MOST_UNTIMED_BANS, _UNTIMED_BAN_SECONDS = 5, 60


class Gate:
    """It keeps to the rate limits, and stays shut while Discord has blocked this address."""

    def __init__(self, wire: Wire, figures: Figures) -> None:
        self._wire, self._figures = wire, figures
        self._buckets = Buckets()
        self._paused_until = 0.0
        self._bans = 0  # Replies of that kind since the last success.
        self._has_explained = False
        self.taken_at = 0

    @property
    def is_paused(self) -> bool:
        return clock.exact() < self._paused_until

    async def take_room(self, request: Request, patience: float) -> None:
        """Wait for the request's bucket. Raises `Withheld` if that needs more patience."""
        while not self.is_paused:
            wait = self._buckets.take(request)
            if not wait:
                return
            if wait > patience:
                raise Withheld(wait)
            patience -= wait
            await asyncio.sleep(wait)
        raise Withheld

    async def send(self, request: Request, deadline: float) -> Response:
        """A successful reply, or raise `Failure`."""
        if self.is_paused:
            raise Withheld
        try:
            async with asyncio.timeout(deadline):
                response = await self._wire.send(request)
        except (TimeoutError, Failure):
            self._figures.errors["discord"] += 1
            raise Failure from None
        self._buckets.note(request, response)
        if response.status < 300:
            self._note_success()
            return response
        self._figures.errors["discord"] += 1
        if response.status == 429 and "Via" not in response.headers:
            self._note_ban(response.number("Retry-After"))
            raise Failure(429)
        body = {"retry_after": response.number("Retry-After"), **response.body}
        failure = Failure(response.status, body)
        _log_refusal(request, failure)
        raise failure

    def _note_success(self) -> None:
        self.taken_at, self._bans = clock.now(), 0
        if self._has_explained and not self.is_paused:
            self._has_explained = False
            log.info("Discord takes requests again.")

    def _note_ban(self, seconds: float | None) -> None:
        """Discord's proxy turned the request away. Every further one would prolong that."""
        self._bans += 1
        if not seconds and self._bans < _MOST_UNTIMED_BANS:
            return
        seconds = seconds or _UNTIMED_BAN_SECONDS
        self._paused_until = clock.exact() + seconds
        if not self._has_explained:
            self._has_explained = True
            log.warning(
                "Discord has blocked this address for %d s (HTTP 429), which other programs on a "
                "shared host can cause. Until that ends, nothing is sent and games' clocks stop.",
                seconds,
            )


def _log_refusal(request: Request, failure: Failure) -> None:
    """A failed edit or deletion shows a player nothing, so only the log can tell of it."""
    if request.method not in ("PATCH", "DELETE") or failure.is_passing:
        return
    if request.body and (failure.is_the_content or (request.files and failure.may_be_the_upload)):
        return  # Whoever sent the screen says what became of it.
    level = logging.INFO if failure.is_expected else logging.WARNING
    kind = request.endpoint.name.lower().replace("_", " ")
    log.log(level, 'Discord refused the request "%s" (%s).', kind, failure)
