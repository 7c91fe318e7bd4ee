"""Forgetting members on request, and servers some time after the bot leaves them."""

from collections.abc import Callable, Collection
from datetime import date

from bot.service import duel as playing
from bot.service.daily import DAY
from bot.storage import deals, duels, erasure, guilds
from bot.storage.database import Transaction, lock

KEEP_SECONDS = 30 * 24 * 3600


def forget(tx: Transaction, user_id: int, now: int) -> list[duels.DuelGame]:
    """Delete a member everywhere. Returns the duels in play, which their opponents win."""
    lock(tx, user_id)
    ended = []
    for found in duels.running(tx, user_id):
        duel = duels.get(tx, found.id)
        if duel and duel.status == "playing":
            ended.append(playing.forfeit(tx, duel, duel.members[user_id], now))
    deals.remember_tries(tx, user_id, _oldest_open_day(now))
    erasure.erase_member(tx, user_id)
    return ended


def note_servers(
    tx: Transaction, present: Collection[int], covers: Callable[[int], bool], now: int
) -> None:
    """Record joins and removals among the servers that the caller's list `covers`."""
    known = set(filter(covers, guilds.present(tx)))
    guilds.mark(tx, set(present) - known, None)
    guilds.mark(tx, known - set(present), now)


def note_removal(tx: Transaction, guild_id: int, now: int) -> None:
    guilds.mark(tx, [guild_id], now)


def purge(tx: Transaction, now: int) -> bool:
    """Drop old deals and one long-gone server. True if there was such a server."""
    deals.drop_before(tx, _oldest_open_day(now))
    guild_id = guilds.left_before(tx, now - KEEP_SECONDS)
    if guild_id is not None:
        erasure.erase_guild(tx, guild_id)
    return guild_id is not None


def _oldest_open_day(now: int) -> date:
    """No time zone is a whole day behind UTC, so no deal before this can be started."""
    return guilds.Guild(0).day_at(now) - DAY
