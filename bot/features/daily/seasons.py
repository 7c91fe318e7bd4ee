"""Closing a season: storing its results once, before anything reads them or could change them."""

from datetime import date

from bot.coach import reviews
from bot.core.calendar import DAY, Calendar, month_of
from bot.core.places import Place
from bot.core.store import places
from bot.db.database import Transaction
from bot.engine import Deck
from bot.features.daily import leaders, rankings
from bot.features.daily import season_store as store
from bot.features.daily.season_model import standings
from bot.features.records.model import Ranking

_PODIUM = 3
_EVERYONE = range(1, 2**31)
# Players wait for the database meanwhile, so a batch ends at whichever of these comes first.
_BATCH_PLACES, _BATCH_MEMBERS = 20, 300


def close_due(tx: Transaction, place: Place, now: int, *, can_wait: bool = True) -> None:
    """Close every month of a place that has ended. With none to close, it costs one read.

    A month waits for its last roll call, unless the caller is about to change who is on its table.
    """
    while _close_next(tx, place, now, can_wait=can_wait) is not None:
        pass


def close_for_member(tx: Transaction, user_id: int, now: int) -> None:
    """Close every ended month that would change if this member's games were deleted."""
    for place_id in store.open_of_member(tx, user_id):
        # Held even if nothing is due, or a close that began just now could store the member again.
        store.hold(tx, place_id)
        close_due(tx, places.get(tx, place_id), now, can_wait=False)


def close_one_for_member(tx: Transaction, user_id: int, now: int) -> bool:
    """One month of `close_for_member`, so that a backlog takes no long transaction. True if any."""
    found = (places.get(tx, place_id) for place_id in store.open_of_member(tx, user_id))
    return any(_close_next(tx, place, now, can_wait=False) is not None for place in found)


def close_some(tx: Transaction, now: int) -> bool:
    """Close a few months that have ended in every time zone. True if there may be more."""
    month = month_of(Calendar().day_at(now) - DAY)
    members, has_closed = 0, False
    for place_id in store.places_open_before(tx, month, _BATCH_PLACES):
        stored = _close_next(tx, places.get(tx, place_id), now, can_wait=True)
        if stored is not None:
            members, has_closed = members + stored, True
        if members >= _BATCH_MEMBERS:
            break
    return has_closed


def podium(tx: Transaction, place_id: int, month: date) -> Ranking:
    """All who ranked first to third in a month, once it is closed. Rank 1 is a champion."""
    table = rankings.of_closed_season(tx, place_id, month, _EVERYONE, None)
    return Ranking([entry for entry in table.entries if entry.rank <= _PODIUM], table.size)


def titles(tx: Transaction, place: Place, user_id: int, now: int) -> list[date]:
    """The months that a member won, newest first."""
    close_due(tx, place, now)
    return store.titles(tx, place.id, user_id)


def _close_next(tx: Transaction, place: Place, now: int, *, can_wait: bool) -> int | None:
    """Close the oldest open month and say how many it ranked; None if no month is due."""
    if _month_due(tx, place, now) is None:
        return None
    if can_wait and leaders.waits_until(tx, place, now):
        return None
    store.hold(tx, place.id)
    month = _month_due(tx, place, now)  # Another request may have closed it during the wait.
    if month is None:
        return 0
    placings = standings(
        (scores, _par_on(tx, place.id, day) if par is None else par)
        for day, (scores, par) in rankings.deals_of_month(tx, place.id, month).items()
    )
    store.store(tx, place.id, month, placings)
    return len(placings)


def _month_due(tx: Transaction, place: Place, now: int) -> date | None:
    month = store.oldest_open(tx, place.id)
    return month if month and place.calendar.has_closed(month, now) else None


def _par_on(tx: Transaction, place_id: int, day: date) -> int:
    """For a deal that the coach has not reached yet, so that its delay decides no title."""
    return reviews.par(Deck.parse(store.deck_on(tx, place_id, day)))
