"""Passing on the champion role."""

from bot.core.calendar import DAY, month_after
from bot.core.places import Place
from bot.core.store import owed, places
from bot.db.database import Transaction
from bot.features.daily import leaders, role_store
from bot.features.daily import seasons as service
from bot.features.daily.model import CHAMPION_ROLE
from bot.features.daily.season_model import Handover, Holder

_SOON = 5  # Seconds.

note_holder, note_taken = role_store.save_holder, role_store.remove_holder


def choose(tx: Transaction, place_id: int, role_id: int | None, now: int) -> None:
    """Last month's champions get the role at once, and any former role is taken back."""
    role_store.set_role(tx, place_id, role_id)
    owed.add(tx, CHAMPION_ROLE, place_id, place_id, now)


def look_again(tx: Transaction, place_id: int, now: int) -> None:
    """Last month's champions may have changed."""
    if role_store.role_in(tx, place_id):
        owed.add(tx, CHAMPION_ROLE, place_id, place_id, now)


def look_everywhere(tx: Transaction, now: int) -> None:
    """A backup has been restored, so any role that the bot gave may have to be taken back."""
    for place_id in role_store.places_with_holders(tx):
        owed.add(tx, CHAMPION_ROLE, place_id, place_id, now)


def welcome_back(tx: Transaction, place_id: int, now: int) -> None:
    """A member has joined the server lately. If they are its champion, they lack the role."""
    look_again(tx, place_id, now + _SOON)  # By then their request has ranked them again.


def leave_all(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten. Their id stays until their roles have been taken back."""
    for place_id in role_store.places_of(tx, user_id):
        owed.add(tx, CHAMPION_ROLE, place_id, place_id, now)


def handover(tx: Transaction, place_id: int, now: int) -> Handover:
    place = places.get(tx, place_id)
    role_id, holders = role_store.role_in(tx, place_id), role_store.holders_in(tx, place_id)
    if role_id is None:
        return Handover([], [], holders, None)
    if after_the_call := leaders.waits_until(tx, place, now):
        return Handover([], [], [], after_the_call)
    wanted = [Holder(place_id, user_id, role_id) for user_id in _reigning(tx, place, now)]
    this_month = month_after(place.calendar.last_closed_month(now))
    return Handover(
        to_give=[holder for holder in wanted if holder not in holders],
        to_keep=[holder for holder in holders if holder in wanted],
        to_take=[holder for holder in holders if holder not in wanted],
        next_at=place.calendar.closes_at(month_after(this_month) - DAY),
    )


def _reigning(tx: Transaction, place: Place, now: int) -> list[int]:
    service.close_due(tx, place, now)
    podium = service.podium(tx, place.id, place.calendar.last_closed_month(now))
    return [entry.member.id for entry in podium.entries if entry.rank == 1]
