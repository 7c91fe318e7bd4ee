"""Forgetting members on request, and places some time after they stop using the bot."""

from collections.abc import Callable, Collection
from datetime import date

from bot.core.calendar import DAY, Calendar
from bot.core.games import Kind
from bot.core.owed import HOUR
from bot.core.store import owed, places, posts, tokens
from bot.db import erasure
from bot.db.database import Transaction, lock, shut_out
from bot.features.contests import store as contests
from bot.features.contests.challenge import service as challenges
from bot.features.contests.faceoff import service as faceoffs
from bot.features.contests.party import service as parties
from bot.features.cup import service as cups
from bot.features.duel import service as playing
from bot.features.duel import store as duels
from bot.features.league.daily import store as deals
from bot.features.league.post import service as daily_cards
from bot.features.league.season import champions
from bot.features.league.season import role_store as role_holders
from bot.features.league.season import service as seasons
from bot.features.solitaire import store as solitaires
from bot.features.solitaire import tries
from bot.features.solitaire.modes import Mode

AFTER_REMOVAL = 30 * 24 * 3600
AFTER_LAST_USE = 365 * 24 * 3600
_FAILURES_ARE_KEPT = 10 * 24 * 3600
_ROLE_HOLDERS_ARE_KEPT = 30 * 24 * 3600 - HOUR  # At most 30 days, though this runs hourly.


def forget(tx: Transaction, user_id: int, now: int) -> None:
    """Delete a member everywhere, and from any earlier backup that is restored soon."""
    _erase(tx, user_id, now)
    erasure.note_forgotten(tx, user_id, now)


def settle_restore(tx: Transaction, forgotten: list[int], now: int) -> None:
    """Erase those who were forgotten since a backup, and have what Discord shows looked at."""
    for user_id in forgotten:
        _erase(tx, user_id, now)
    daily_cards.revise_all(tx, now)
    champions.look_everywhere(tx, now)
    for lobby in contests.all_live_nights(tx):
        owed.add(tx, Kind.PARTY, lobby.id, lobby.place_id, now)


def _erase(tx: Transaction, user_id: int, now: int) -> None:
    """The messages and roles that the member leaves behind become owed."""
    shut_out(tx, user_id)
    lock(tx, user_id)
    seasons.close_for_member(tx, user_id, now)
    playing.leave_all(tx, user_id, now)
    cups.note_leaving(tx, user_id, now)
    _leave_contests(tx, user_id, now)
    _leave_dailies(tx, user_id, now)  # After the duels: a finisher holds records before the card.
    champions.leave_all(tx, user_id, now)
    erasure.erase_member(tx, user_id)


def _leave_contests(tx: Transaction, user_id: int, now: int) -> None:
    for contest in contests.live_of_member(tx, user_id):
        if contest.mode is Mode.FACE_OFF:
            faceoffs.call_off(tx, contest.id, now)
        elif contest.mode is Mode.CHALLENGE:
            challenges.note_leaving(tx, contest, user_id, now)
        elif contest.mode is Mode.PARTY and (party := contests.get(tx, contest.id)):
            if game := party.current.get(user_id):
                last_day = Calendar().day_at(party.contest.deadline)
                tries.remember_try(tx, game.place_id, last_day, game.deck, user_id)
            parties.remove(tx, party, user_id, now)


def _leave_dailies(tx: Transaction, user_id: int, now: int) -> None:
    """Their tries stay spent, and their scores leave the cards."""
    for game in solitaires.dailies_anywhere(tx, user_id, _oldest_open_day(now)):
        if game.day and not game.is_unseen:
            tries.remember_try(tx, game.place_id, game.day, game.deck, user_id)
    daily_cards.revise_for(tx, user_id, now)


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
    deals.drop_before(tx, _oldest_open_day(now))
    tokens.drop_expired(tx, now)
    erasure.drop_old_marks(tx, now)
    owed.drop_given_up(tx, now - _FAILURES_ARE_KEPT)
    posts.drop_unfinished(tx, now - _FAILURES_ARE_KEPT)
    duels.drop_abandoned(tx)
    return role_holders.drop_forgotten(tx, now - _ROLE_HOLDERS_ARE_KEPT)


def purge(tx: Transaction, now: int) -> bool:
    """Erase one abandoned place. True if there was such a place."""
    place_id = places.abandoned(tx, now - AFTER_REMOVAL, now - AFTER_LAST_USE)
    if place_id is not None:
        erasure.erase_place(tx, place_id)
    return place_id is not None


def _oldest_open_day(now: int) -> date:
    """No time zone is a whole day behind UTC, so no deal before this can be started."""
    return Calendar().day_at(now) - DAY
