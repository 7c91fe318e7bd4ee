"""Forgetting members on request, and places some time after they stop using the bot.

It knows no game. Each feature says in `ON_FORGET` how a member leaves it, and the erasure itself
follows the schema, so it also covers a feature whose code has been deleted.
"""

from collections.abc import Callable, Collection

from bot.core.owed import HOUR
from bot.core.parts import ON_FORGET, ON_RESTORE, Parts, parts_of
from bot.core.store import invitation_pings, owed, places, posts, tokens
from bot.db import erasure
from bot.db.database import Transaction, lock, shut_out

AFTER_REMOVAL = 30 * 24 * 3600
AFTER_LAST_USE = 365 * 24 * 3600
_FAILURES_ARE_KEPT = 10 * 24 * 3600
_LEFTOVERS_ARE_KEPT = 30 * 24 * 3600 - HOUR  # At most 30 days, though this runs hourly.


def forget(tx: Transaction, user_id: int, now: int) -> None:
    """Delete a member everywhere, and from any earlier backup that is restored soon."""
    parts_of(tx).with_switched_off().attach_to(tx)
    _erase(tx, user_id, now)
    erasure.note_forgotten(tx, user_id, now)


def settle_restore(tx: Transaction, forgotten: list[int], parts: Parts, now: int) -> None:
    """Erase those who were forgotten since a backup, and have what Discord shows looked at."""
    parts.attach_to(tx)
    for user_id in forgotten:
        _erase(tx, user_id, now)
    for look_again in parts.of(ON_RESTORE):
        look_again(tx, now)


def _erase(tx: Transaction, user_id: int, now: int) -> None:
    shut_out(tx, user_id)
    lock(tx, user_id)
    for leave in parts_of(tx).of(ON_FORGET):
        leave(tx, user_id, now)
    erasure.erase_member(tx, user_id, now)


def note_servers(
    tx: Transaction, present: Collection[int], covers: Callable[[int], bool], now: int
) -> None:
    """Record joins and removals among the servers that the caller's list `covers`."""
    known = set(filter(covers, places.with_bot(tx)))
    places.note_joined(tx, set(present) - known)
    places.note_left(tx, known - set(present), now)


def note_join(tx: Transaction, server_id: int, now: int) -> None:
    places.note_joined(tx, [server_id])
    owed.bring_forward(tx, server_id, now)  # A server that takes the bot back may be owed work.


def note_removal(tx: Transaction, server_id: int, now: int) -> None:
    places.note_left(tx, [server_id], now)


def drop_expired(tx: Transaction, now: int) -> set[int]:
    """Delete what is kept only for a while. Returns the servers where that leaves a role given."""
    tokens.drop_expired(tx, now)
    invitation_pings.drop_old(tx, now)
    erasure.drop_old_marks(tx, now)
    owed.drop_given_up(tx, now - _FAILURES_ARE_KEPT)
    posts.drop_unfinished(tx, now - _FAILURES_ARE_KEPT)
    return erasure.drop_leftovers(tx, now - _LEFTOVERS_ARE_KEPT)


def purge(tx: Transaction, now: int) -> bool:
    """Erase one abandoned place. True if there was such a place."""
    place_id = places.abandoned(tx, now - AFTER_REMOVAL, now - AFTER_LAST_USE)
    if place_id is not None:
        erasure.erase_place(tx, place_id)
    return place_id is not None
