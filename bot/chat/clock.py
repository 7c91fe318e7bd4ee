"""The time of day, by Discord's clock.

Once Discord has told the time, it is kept by the monotonic clock, so the host's own may be wrong
or jump. Until then, as on a simulated Discord, the host's is used.
"""

import logging
import math
import time
from email.utils import mktime_tz, parsedate_tz

import discord

log = logging.getLogger(__name__)
_FAR = 5  # Seconds.
_TOLERANCE = 0.75  # Seconds. A reply's date is exact only to the second, so the truth may be more.


class _Setting:
    """What to add to the monotonic clock to get Discord's time."""

    offset: float | None = None
    has_warned = False
    doubted: float | None = None  # What the last reply said, if that was far from the rest.


def now() -> int:
    """Unix seconds."""
    return int(exact())


def exact() -> float:
    """Unix seconds, with their fraction."""
    return _host_time() if _Setting.offset is None else time.monotonic() + _Setting.offset


def age_of(snowflake: int) -> float:
    """Seconds since Discord made this id."""
    return exact() - _made_at(snowflake)


def note_id(snowflake: int) -> None:
    """An id cannot come from the future, so move our clock forward if it is behind this one.

    The id may be old, so it never moves the clock back.
    """
    if _Setting.offset is not None:
        _keep_within(_made_at(snowflake) - time.monotonic(), math.inf)


def note_reply(date: str, sent_at: float) -> None:
    """Discord wrote this Date header at some moment since `sent_at`, by the monotonic clock."""
    if parts := parsedate_tz(date):
        second = mktime_tz(parts)
        least, doubted, _Setting.doubted = second - time.monotonic(), _Setting.doubted, None
        is_far = abs(least - (exact() - time.monotonic())) > _FAR
        if is_far and (doubted is None or abs(least - doubted) > _FAR):
            _Setting.doubted = least  # One wrong date must not move the clock, so wait for another.
        else:
            _keep_within(least, second + 1 - sent_at)


def forget() -> None:
    """Go back to the host's clock."""
    _Setting.offset = None


def host_fault() -> str | None:
    """How the host's clock differs from Discord's, with the fix. None if they agree."""
    if _Setting.offset is None:
        return None
    ahead = _host_time() - time.monotonic() - _Setting.offset
    if abs(ahead) < _TOLERANCE:
        return None
    return (
        f"This host's clock is about {abs(ahead):,.0f} s {'fast' if ahead > 0 else 'slow'}. Games "
        "keep to Discord's time, but the log does not. Switch on the host's time synchronisation."
    )


def _keep_within(least: float, most: float) -> None:
    offset = _host_time() - time.monotonic() if _Setting.offset is None else _Setting.offset
    _Setting.offset = min(max(offset, least), most)
    fault = host_fault()
    if fault and not _Setting.has_warned:
        log.warning("%s", fault)
    _Setting.has_warned = bool(fault)


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()


def _made_at(snowflake: int) -> float:
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000
