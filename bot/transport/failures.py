"""How a request to Discord fails, and when to try it again."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")
TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # From discord.py's own requests.
UNKNOWN_INTERACTION, ALREADY_ANSWERED = 10062, 40060
UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE = 10003, 10007, 10011
_DEAD_TOKEN = {UNKNOWN_INTERACTION, 10015, 50027}
_GONE = {UNKNOWN_CHANNEL, 10008}
_NO_ACCESS = {50001, 50013, 50083, 160005}  # The last two are a thread's: archived, and locked.
_EXPECTED = _DEAD_TOKEN | _GONE | _NO_ACCESS | {UNKNOWN_MEMBER, UNKNOWN_ROLE}
_INVALID_BODY = 50035
_UPLOAD_REFUSED = {_INVALID_BODY, 20009, 40005, 50013, 50045, 50046, 400001}
_CONTENT_REFUSED = {_INVALID_BODY, 200000, 200001}  # The last two are AutoMod's.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0


class Failure(Exception):
    """Discord's refusal, or with no status a request that was cut off or never answered."""

    def __init__(self, status: int | None = None, body: dict[str, Any] | None = None) -> None:
        body = body or {}
        self.status = status
        self.code: int = body.get("code", 0)
        self.retry_after: float = body.get("retry_after") or 0
        words = [f"HTTP {status}" if status else "no reply"]
        if self.code:
            words.append(f"code {self.code}")
        for path, problem in field_errors(body.get("errors")):
            words.append(f"{'.'.join(path)}: {problem}" if path else problem)
        super().__init__(", ".join(words)[:1000])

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
    def is_expected(self) -> bool:
        """Something has expired, was deleted or is not allowed, as happens in any server."""
        return self.code in _EXPECTED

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


class Withheld(Failure):
    """A request that was not sent, since Discord has said that it would refuse it for now."""

    def __init__(self, seconds: float = 0) -> None:
        super().__init__(429, {"retry_after": seconds})


def field_errors(errors: object, *path: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """The path to each field that Discord refused, and what is wrong with it."""
    if not isinstance(errors, dict):
        return
    for name, inner in errors.items():
        if name == "_errors":
            for error in inner:
                yield path, " ".join(error[part] for part in ("code", "message") if part in error)
        else:
            yield from field_errors(inner, *path, name)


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
