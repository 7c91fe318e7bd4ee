"""The stand-in's rate limits: a bucket for each route in each channel, server or token."""

import math
import time

from tests.support import wire

_OWNERS = ("channel", "guild", "token")


class Buckets:
    """Allows `size` requests in each bucket, and fills it again `seconds` after the first."""

    def __init__(self, size, seconds):
        self._size, self._seconds = size, seconds
        self._used = {}

    async def run(self, request, apply):
        """The response to a request, with the headers that say what is left of its bucket."""
        owners = [request.match_info[name] for name in _OWNERS if name in request.match_info]
        if not owners or request.path.endswith("/callback"):
            return await apply()
        route = f"{request.method} {request.match_info.route.resource.canonical}"
        key, now = (route, *owners), time.monotonic()
        used, ends = self._used.get(key, (0, 0))
        if now >= ends:
            used, ends = 0, now + self._seconds
        self._used[key] = used + 1, ends
        wait = math.ceil((ends - now) * 1000) / 1000
        if used < self._size:
            response = await apply()
        else:
            body = {"message": "You are being rate limited.", "retry_after": wait, "global": False}
            response = wire.reply(body, 429)
            response.headers.update(
                {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": "user"}
            )
        response.headers.update(
            {
                "X-RateLimit-Bucket": f"{hash(route):x}",
                "X-RateLimit-Limit": str(self._size),
                "X-RateLimit-Remaining": str(max(self._size - used - 1, 0)),
                "X-RateLimit-Reset-After": str(wait),
            }
        )
        return response
