"""How a request to Discord fails, and when to try it again."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")
TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # From discord.py's own requests.
UNKNOWN_INTERACTION, ALREADY_ANSWERED = 10062, 40060
_DEAD_TOKEN = {UNKNOWN_INTERACTION, 10015, 50027}
_GONE = {10003, 10008}
_INVALID_BODY = 50035
_UPLOAD_REFUSED = {_INVALID_BODY, 40005, 400001, 50013}
_CONTENT_REFUSED = {_INVALID_BODY, 200000, 200001}  # The last two are AutoMod's.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0


class Failure(Exception):
    """Discord's refusal, or with no status a request that was cut off or never answered."""

    def __init__(self, status: int | None = None, body: dict[str, Any] | None = None) -> None:
        body = body or {}
        self.status = status
        self.code: int = body.get("code", 0)
        self.retry_after: float = body.get("retry_after", 0)
        words = [f"HTTP {status}" if status else "no reply"]
        if self.code:
            words.append(f"code {self.code}")
        if body.get("errors"):
            words.append(json.dumps(body["errors"])[:1000])
        super().__init__(", ".join(words))

    @property
    def may_have_applied(self) -> bool:
        return self.status is None or self.status >= 500

    @property
    def is_passing(self) -> bool:
        return self.may_have_applied or self.status == 429

    @property
    def kills_token(self) -> bool:
        return self.code in _DEAD_TOKEN

    @property
    def is_gone(self) -> bool:
        """The message or its channel was deleted."""
        return self.code in _GONE

    @property
    def may_be_the_upload(self) -> bool:
        return self.status == 413 or self.code in _UPLOAD_REFUSED

    @property
    def is_the_content(self) -> bool:
        """Another screen could still be shown by the same way."""
        return self.code in _CONTENT_REFUSED

    def pause(self, earlier_failures: int) -> float:
        """Seconds to wait before trying again."""
        growing = _FIRST_PAUSE * 2.0 ** min(earlier_failures, 10)
        return max(min(growing, _LONGEST_PAUSE), self.retry_after)


async def persist(
    request: Callable[[], Awaitable[T]], *, is_repeatable: bool = True, tries: int = 200
) -> T:
    """Retry passing failures. Unless `is_repeatable`, only those that surely did nothing."""
    for failures in range(tries - 1):
        try:
            return await request()
        except Failure as failure:
            if not failure.is_passing or (failure.may_have_applied and not is_repeatable):
                raise
            await asyncio.sleep(failure.pause(failures))
    return await request()


def describe(error: BaseException) -> str:
    """One of discord.py's errors in a few words: never a page of HTML, nor a token."""
    if isinstance(error, discord.HTTPException):
        return str(Failure(error.status, {"code": error.code}))
    if isinstance(error, discord.ConnectionClosed):
        return f"close code {error.code}"
    return type(error).__name__
