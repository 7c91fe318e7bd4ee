"""How a request to Discord fails, and when to try it again."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")
TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # What the library's calls raise.

UNKNOWN_INTERACTION, ALREADY_ANSWERED = 10062, 40060
NO_ACCESS, THREAD_IS_ARCHIVED, _THREAD_IS_LOCKED = 50001, 50083, 160005
UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE = 10003, 10007, 10011
_DEAD_TOKEN = {UNKNOWN_INTERACTION, 10015, 50027}
_GONE = {UNKNOWN_CHANNEL, 10008}
_NOT_ALLOWED = {NO_ACCESS, 50013, THREAD_IS_ARCHIVED, _THREAD_IS_LOCKED}
_EXPECTED = _DEAD_TOKEN | _GONE | _NOT_ALLOWED | {UNKNOWN_MEMBER, UNKNOWN_ROLE}
_INVALID_BODY = 50035
_UPLOAD_REFUSED = {_INVALID_BODY, 20009, 40005, 50013, 50045, 50046, 400001}
_CONTENT_REFUSED = {_INVALID_BODY, 200000, 200001}  # The last two are AutoMod's.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0
_unfinished: set[asyncio.Future[Any]] = set()  # The event loop holds a task only weakly.


class Failure(Exception):
    """Discord's refusal, or with no status a request that was cut off or never answered."""

    def __init__(
        self, status: int | None = None, code: int = 0, *, retry_after: float = 0, fields: str = ""
    ) -> None:
        self.status, self.code, self.retry_after = status, code, retry_after
        words = [f"HTTP {status}" if status else "no reply", f"code {code}" if code else "", fields]
        super().__init__(", ".join(filter(None, words))[:1000])

    @staticmethod
    def of(error: discord.HTTPException) -> "Failure":
        """It names any field that Discord refused, but never holds a page of HTML."""
        fields = error.text.splitlines()[1:] if error.code == _INVALID_BODY else []
        return Failure(error.status, error.code, fields=", ".join(fields))

    @property
    def may_have_applied(self) -> bool:
        return self.status is None or self.status >= 500

    @property
    def is_temporary(self) -> bool:
        """No reply, an error of Discord's own or a rate limit: the same request may work later."""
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
        """Whether Discord refused the message's content. If so, other content may get through."""
        return self.code in _CONTENT_REFUSED

    def pause(self, earlier_failures: int) -> float:
        """Seconds to wait before trying again."""
        growing = _FIRST_PAUSE * 2.0 ** min(earlier_failures, 10)
        return max(min(growing, _LONGEST_PAUSE), self.retry_after)


async def retry(
    request: Callable[[], Awaitable[T]],
    *,
    is_repeatable: bool = True,
    tries: int = 200,
    longest_wait: float = 60,
) -> T:
    """Retry temporary failures. Unless `is_repeatable`, only those that surely did nothing."""
    for failures in range(tries - 1):
        try:
            return await request()
        except Failure as failure:
            if not failure.is_temporary or (failure.may_have_applied and not is_repeatable):
                raise
            if failure.retry_after > longest_wait:
                raise
            await asyncio.sleep(failure.pause(failures))
    return await request()


def describe(error: BaseException) -> str:
    """One of discord.py's errors in a few words: never a page of HTML, nor a token."""
    if isinstance(error, discord.HTTPException):
        return str(Failure.of(error))
    if isinstance(error, discord.ConnectionClosed):
        return f"close code {error.code}"
    return type(error).__name__


async def within(seconds: float, call: Awaitable[T]) -> T:
    """Stop waiting for one of the library's calls, and let it run on.

    Cancelled during a global rate limit, it would leave every later request waiting for ever.
    """
    task = asyncio.ensure_future(call)
    _unfinished.add(task)
    task.add_done_callback(_forget)
    async with asyncio.timeout(seconds):
        return await asyncio.shield(task)


def _forget(task: "asyncio.Future[Any]") -> None:
    _unfinished.discard(task)
    if not task.cancelled():
        task.exception()  # Or asyncio would log one that nobody waited for.
