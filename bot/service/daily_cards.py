"""The daily's card: the day's first finisher brings it, and later ones revise it."""

from dataclasses import replace
from datetime import date

from bot.model.daily_cards import CardSnapshot, DailyCard
from bot.model.ids import fresh_id
from bot.model.places import Place
from bot.model.problems import Problem
from bot.model.rankings import FIRST_PAGE, Ranking
from bot.model.shared import Kind
from bot.model.timers import Proof, Timer
from bot.storage import daily_cards, places, rankings, timers
from bot.storage.database import Transaction
from bot.visit import Visit

move = daily_cards.move


def note_result(tx: Transaction, visit: Visit, place: Place, day: date) -> int | None:
    """A ranked member has finished that day's deal. Returns the card to refresh, if any."""
    if not (visit.has_bot and place.has_daily_card):
        return None
    if day < place.calendar.day_at(visit.now):
        return revise(tx, place.id, day)
    channel_id = place.recap_channel_id or visit.channel_id
    new = DailyCard(fresh_id(visit.now), place.id, day, channel_id)
    return _to_be_shown(tx, daily_cards.bring(tx, new))


def revise(tx: Transaction, place_id: int, day: date) -> int | None:
    """That day's ranking has changed. Returns the card to refresh, if any."""
    return _to_be_shown(tx, daily_cards.revise(tx, place_id, day))


def revise_for(tx: Transaction, user_id: int, place_id: int | None = None) -> list[int]:
    """A member joins or leaves the rankings. Returns every card to refresh."""
    cards = daily_cards.listing(tx, user_id, place_id)
    return list(filter(None, (revise(tx, card.place_id, card.day) for card in cards)))


def _to_be_shown(tx: Transaction, card: DailyCard | None) -> int | None:
    if card is None or card.was_refused:
        return None
    timers.reset(tx, Timer(card.id, Kind.DAILY_CARD, card.place_id, card.revision, due_at=None))
    return card.id


def advance(tx: Transaction, card_id: int, now: int, proof: Proof | None) -> CardSnapshot | None:
    """The card as it is now. One that was not posted on its own day never is."""
    card = daily_cards.get(tx, card_id)
    if card is None or card.was_refused:
        return None
    place = places.get(tx, card.place_id)
    is_wanted = place.has_daily_card and card.day >= place.calendar.day_at(now)
    if card.message_id is None and not is_wanted:
        return None
    ranking = Ranking([], 0)  # Scores made since the server went private must not appear.
    if not place.is_private:
        ranking = rankings.of_days(tx, place.id, card.day, card.day, FIRST_PAGE, None)
    return CardSnapshot(card, rankings.with_namesakes(tx, place.id, ranking), place.locale or "en")


def discard(tx: Transaction, card_id: int, is_channel_gone: bool) -> None:
    """It could not be posted. It is tried again only in another channel."""
    card = daily_cards.get(tx, card_id)
    if card is None:
        return
    place = places.get(tx, card.place_id, hold=True)
    if is_channel_gone and place.recap_channel_id == card.channel_id:
        places.save(tx, replace(place, recap_channel_id=None, recap_problem=Problem.CHANNEL_GONE))
    daily_cards.note_refused(tx, card_id)
    timers.remove(tx, card_id)
