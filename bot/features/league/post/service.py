"""The daily's card: the day's first finisher brings it, and later ones revise it."""

from dataclasses import replace
from datetime import date

from bot.core.games import Kind, fresh_id
from bot.core.owed import Proof
from bot.core.places import Place
from bot.core.problems import Problem
from bot.core.store import owed, places
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.league.post import store
from bot.features.league.post.model import DailyPost, PostSnapshot
from bot.features.league.tables import store as rankings
from bot.features.league.tables.model import FIRST_PAGE, Ranking

set_address = store.set_address


def note_result(tx: Transaction, visit: Visit, place: Place, day: date) -> None:
    """A ranked member has finished that day's deal."""
    if not (visit.has_bot and place.has_daily_card):
        return
    if day < place.calendar.day_at(visit.now):
        _owe(tx, store.revise(tx, place.id, day), visit.now)
        return
    channel_id = place.recap_channel_id or visit.channel_id
    new = DailyPost(fresh_id(visit.now), place.id, day, channel_id)
    _owe(tx, store.bring(tx, new), visit.now)


def revise_for(tx: Transaction, user_id: int, now: int, place_id: int | None = None) -> None:
    """A member joins or leaves the rankings, so every card of theirs changes."""
    for card in store.listing(tx, user_id, place_id):
        _owe(tx, store.revise(tx, card.place_id, card.day), now)


def _owe(tx: Transaction, card: DailyPost | None, now: int) -> None:
    if card:
        owed.add(tx, Kind.DAILY_CARD, card.id, card.place_id, now, urgent=True)


def advance(tx: Transaction, card_id: int, now: int, proof: Proof | None) -> PostSnapshot | None:
    """The card as it is now. One that was not posted on its own day never is."""
    card = store.get(tx, card_id)
    if card is None:
        return None
    place = places.get(tx, card.place_id)
    is_wanted = place.has_daily_card and card.day >= place.calendar.day_at(now)
    if card.message_id is None and not is_wanted:
        return None
    ranking = Ranking([], 0)  # Scores made since the server went private must not appear.
    if not place.is_private:
        ranking = rankings.of_days(tx, place.id, card.day, card.day, FIRST_PAGE, None)
    return PostSnapshot(card, rankings.with_namesakes(tx, place.id, ranking), place.locale or "en")


def discard(tx: Transaction, card_id: int) -> None:
    """Its channel was deleted, so the next finisher brings it to theirs."""
    card = store.get(tx, card_id)
    if card is None:
        return
    place = places.get(tx, card.place_id, hold=True)
    if place.recap_channel_id == card.channel_id:
        places.save(tx, replace(place, recap_channel_id=None, recap_problem=Problem.CHANNEL_GONE))
