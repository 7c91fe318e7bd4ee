"""Discord's rate limits, as its replies tell of them, so that none is ever met."""

import time
from dataclasses import dataclass

from bot.transport.requests import Endpoint, Request, Response

_GUESSED_SECONDS = 1.0  # How long a bucket lasts until a reply says.
_TIDY_SECONDS = 60


@dataclass(slots=True)
class _Bucket:
    remaining: float
    full_at: float


class Buckets:
    """An endpoint has a bucket for each token, channel or server. Some endpoints share theirs."""

    def __init__(self) -> None:
        self._kinds: dict[Endpoint, tuple[str, float]] = {}  # Its buckets' name and size.
        self._buckets: dict[tuple[str, int | str | None], _Bucket] = {}
        self._tidied_at = 0.0

    def take(self, request: Request) -> float:
        """Take room for a request and return 0, or else the seconds until there is some."""
        bucket = self._bucket(request)
        if bucket is None:
            return 0
        if bucket.remaining < 1:
            return bucket.full_at - time.monotonic()
        bucket.remaining -= 1
        return 0

    def note(self, request: Request, response: Response) -> None:
        remaining = response.number("X-RateLimit-Remaining")
        seconds = response.number("X-RateLimit-Reset-After")
        if remaining is None or seconds is None or request.endpoint is Endpoint.ANSWER:
            return
        name = response.headers.get("X-RateLimit-Bucket", request.endpoint.name)
        self._kinds[request.endpoint] = name, response.number("X-RateLimit-Limit") or remaining + 1
        if bucket := self._bucket(request):
            # The reply cannot know of requests that were sent after its own.
            bucket.remaining = min(bucket.remaining, remaining)
            bucket.full_at = time.monotonic() + seconds

    def _bucket(self, request: Request) -> _Bucket | None:
        if request.endpoint not in self._kinds:
            return None
        now, (name, size) = time.monotonic(), self._kinds[request.endpoint]
        if now > self._tidied_at + _TIDY_SECONDS:
            self._buckets = {key: old for key, old in self._buckets.items() if old.full_at > now}
            self._tidied_at = now
        bucket = self._buckets.get((name, request.owner))
        if bucket is None or bucket.full_at <= now:
            bucket = self._buckets[name, request.owner] = _Bucket(size, now + _GUESSED_SECONDS)
        return bucket
