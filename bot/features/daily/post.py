"""The day's post. Its hour or the day's first finisher brings it, and finishers revise it."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY
from bot.core.games import fresh_id
from bot.core.owed import Proof
from bot.core.places import Place
from bot.core.problems import Problem
from bot.core.store import owed, people
from bot.core.visit import Visit
from bot.db.database import Transaction, lock
from bot.features.daily import places as daily_places
from bot.features.daily import post_store as store
from bot.features.daily import rankings, recaps, reminders
from bot.features.daily.model import DAILY_POST, POST_NEWS, POST_SCHEDULE, DailyPlace
from bot.features.daily.post_model import DailyPost, PostSnapshot
from bot.features.records.model import Ranking

_BEST_FIVE = range(1, 6)
set_address = store.set_address


def note_result(tx: Transaction, visit: Visit, place: DailyPlace, day: date) -> None:
    """A ranked member has finished that day's deal."""
    if not visit.has_bot:
        return
    lock(tx, place.id)
    posts = store.revise(tx, place.id, day)
    _owe(tx, posts, visit.now)
    channel_id = place.recap_channel_id or (0 if visit.is_muted else visit.channel_id)
    is_today = day == place.calendar.day_at(visit.now)
    is_wanted = is_today and place.wants_daily_card and not _awaits_its_hour(place, day)
    if is_wanted and channel_id and all(post.message_id is None for post in posts):
        _bring(tx, posts, DailyPost(fresh_id(visit.now), place.id, day, channel_id), visit.now)


def note_channel(tx: Transaction, place: DailyPlace, now: int) -> None:
    """A daily channel has been chosen, so it gets today's post, unless it has that already."""
    assert place.recap_channel_id
    owed.add(tx, POST_SCHEDULE, place.id, place.id, now)
    today = place.calendar.day_at(now)
    if not _awaits_its_hour(place, today):
        lock(tx, place.id)
        new = DailyPost(fresh_id(now), place.id, today, place.recap_channel_id)
        _bring(tx, store.of_day(tx, place.id, today), new, now)


def _bring(tx: Transaction, posts: list[DailyPost], new: DailyPost, now: int) -> None:
    """See that a channel gets one of the day's `posts` that is still unposted, or else `new`."""
    if any(post.channel_id == new.channel_id for post in posts):
        return
    unposted = next((post for post in posts if post.message_id is None), None)
    _owe(tx, [store.move(tx, unposted, new.channel_id) if unposted else store.add(tx, new)], now)


def _awaits_its_hour(place: DailyPlace, day: date) -> bool:
    return bool(place.recap_channel_id and place.recap_day and place.recap_day < day - DAY)


def note_settings(tx: Transaction, before: Place, after: Place, now: int) -> None:
    if before.locale != after.locale:
        revise_all(tx, now, after.id)


def revise_for(tx: Transaction, user_id: int, now: int, place_id: int | None = None) -> None:
    """A member joins or leaves the rankings, so every card of theirs changes."""
    for card in store.listing(tx, user_id, place_id):
        _owe(tx, store.revise(tx, card.place_id, card.day), now)


def owe_news(tx: Transaction, place_id: int, now: int) -> None:
    """Today's post is revised in a transaction of its own, so that locks cannot cross."""
    owed.add(tx, POST_NEWS, place_id, place_id, now)


def revise_today(tx: Transaction, place_id: int, now: int) -> None:
    place = daily_places.get(tx, place_id)
    if place.recap_channel_id:
        _owe(tx, store.revise(tx, place_id, place.calendar.day_at(now)), now)


def revise_all(tx: Transaction, now: int, place_id: int | None = None) -> None:
    """Redraw every recent post, in one place or in all."""
    _owe(tx, store.revise_all(tx, place_id), now)


def _owe(tx: Transaction, cards: list[DailyPost], now: int) -> None:
    for card in cards:
        owed.add(tx, DAILY_POST, card.id, card.place_id, now, urgent=True)


def advance(tx: Transaction, card_id: int, now: int, proof: Proof | None) -> PostSnapshot | None:
    """The post as it is now. Without a recap, one that was not posted on its own day never is."""
    card = store.get(tx, card_id)
    if card is None:
        return None
    place = daily_places.get(tx, card.place_id)
    is_today, is_unposted = card.day >= place.calendar.day_at(now), card.message_id is None
    if is_unposted and not _is_still_wanted(card, place, is_today):
        store.delete(tx, card.id)
        return None
    recap = recaps.recap_of(tx, place, card.day - DAY, now) if card.has_recap else None
    if is_unposted and place.recap_channel_id and place.recap_channel_id != card.channel_id:
        card = store.move(tx, card, place.recap_channel_id)
    ranking = Ranking([], 0)
    if place.wants_daily_card:
        ranking = rankings.of_days(tx, place.id, card.day, card.day, _BEST_FIVE, None)
    named = [*ranking.members, *(recap.members if recap else ())]
    ranking = replace(ranking, namesakes=[*named, *people.namesakes(tx, place.id, named)])
    reminded = reminders.in_place(tx, place.id) if recap and is_unposted and is_today else []
    return PostSnapshot(card, ranking, place.locale or "en", recap, reminded)


def _is_still_wanted(card: DailyPost, place: DailyPlace, is_today: bool) -> bool:
    if card.has_recap:
        return bool(place.recap_channel_id)
    return is_today and bool(place.recap_channel_id or place.wants_daily_card)


def discard(tx: Transaction, card_id: int) -> None:
    """Its channel was deleted, so the next finisher brings it to theirs.

    Its recap waits for the next daily channel.
    """
    card = store.get(tx, card_id)
    if card is None:
        return
    place = daily_places.get(tx, card.place_id, hold=True)
    if place.recap_channel_id == card.channel_id:
        place = replace(place, recap_channel_id=None, recap_problem=Problem.CHANNEL_GONE)
    store.delete(tx, card.id)
    if card.has_recap and place.recap_day:
        place = replace(place, recap_day=min(place.recap_day, card.day - 2 * DAY))
        owed.add(tx, POST_SCHEDULE, place.id, place.id, 0)
    daily_places.save(tx, place)
