"""What a server's admins can change."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY
from bot.core.denials import Denied
from bot.core.games import Kind
from bot.core.places import Place
from bot.core.store import owed, people, places
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.admin.model import SERVER_LANGUAGE, AdminDenial, Changes, SettingsSnapshot
from bot.features.contests import store as contests
from bot.features.contests.night import service as nights
from bot.features.contests.night import store as stored_nights
from bot.features.contests.night.model import Night, NightChanges
from bot.features.cup import service as cups
from bot.features.cup import store as stored_cups
from bot.features.cup.model import WEEK
from bot.features.league.daily import store as deals
from bot.features.league.post import service as daily_cards
from bot.features.league.post.model import is_resting
from bot.features.league.season import champions
from bot.features.league.season import role_store as champion_roles
from bot.features.league.season import service as seasons
from bot.features.solitaire import store as solitaires


def check_manager(visit: Visit) -> None:
    """Discord hides these commands from others, but a server can override that."""
    if not visit.is_manager:
        raise Denied(AdminDenial.NOT_A_MANAGER)


def look(tx: Transaction, visit: Visit) -> SettingsSnapshot:
    check_manager(visit)
    return snapshot(tx, places.get(tx, visit.place_id), visit.now)


def configure(tx: Transaction, visit: Visit, changes: Changes) -> SettingsSnapshot:
    check_manager(visit)
    before, now = places.get(tx, visit.place_id, hold=True), visit.now
    place = places.save(tx, changed(before, changes, now))
    if changes.champion_role_id or changes.champion_role_off:
        champions.choose(tx, place.id, changes.champion_role_id, now)
    if changes.recap_channel_id:
        daily_cards.note_channel(tx, place, now)
    if (place.has_daily_card, place.locale) != (before.has_daily_card, before.locale):
        daily_cards.revise_all(tx, now, place.id)
    has_moved = place.calendar != before.calendar
    lobby_change = nights.align_lobby(tx, place, now) if has_moved else None
    if changes != Changes():
        owed.bring_forward(tx, place.id, now)
    return replace(snapshot(tx, place, now), lobby_change=lobby_change)


def planned_night(tx: Transaction, visit: Visit, changes: NightChanges) -> Night:
    check_manager(visit)
    return nights.planned(tx, visit, changes)


def set_night(tx: Transaction, visit: Visit, changes: NightChanges | None) -> SettingsSnapshot:
    """Change the game night, or with None switch it off."""
    check_manager(visit)
    place = places.get(tx, visit.place_id, hold=True)
    night = nights.planned(tx, visit, changes) if changes else None
    lobby_change = nights.save(tx, place, night, visit.now)
    return replace(snapshot(tx, place, visit.now), lobby_change=lobby_change)


def changed(place: Place, changes: Changes, now: int) -> Place:
    if changes.zone and changes.zone != place.calendar.zone:
        place = replace(place, calendar=place.calendar.moved_to(changes.zone, now))
    if changes.private is not None:
        place = replace(place, is_private=changes.private)
    if changes.duel_rules:
        place = replace(place, duel_rules=changes.duel_rules)
    if changes.first_to:
        place = replace(place, first_to=changes.first_to)
    if changes.daily_card is not None:
        place = replace(place, wants_daily_card=changes.daily_card)
    if changes.post_hour is not None:
        place = replace(place, post_hour=changes.post_hour)
    if changes.language == SERVER_LANGUAGE:
        place = replace(place, language=None)
    elif changes.language:
        place = replace(place, language=changes.language)
    if changes.recap_off:
        return replace(place, recap_channel_id=None, recap_problem=None)
    if changes.recap_channel_id:
        return _with_recap(place, changes.recap_channel_id, now)
    return place


def _with_recap(place: Place, channel_id: int, now: int) -> Place:
    """A recap that was off starts afresh. One that lost its channel still owes its podiums."""
    today = place.calendar.day_at(now)
    if place.recap_channel_id is None and place.recap_problem is None:
        place = replace(place, recap_day=max(today - 2 * DAY, place.recap_day or date.min))
    return replace(place, recap_channel_id=channel_id, recap_problem=None, posts_since=today)


def unrank(tx: Transaction, visit: Visit, user_id: int, undo: bool) -> bool:
    """Returns whether the member was unranked before."""
    check_manager(visit)
    place = places.get(tx, visit.place_id, hold=True)
    seasons.close_due(tx, place, visit.now, can_wait=False)
    was_unranked = user_id in people.unranked_by_admins(tx, place.id)
    if undo:
        people.rank_again(tx, place.id, user_id)
    else:
        people.unrank(tx, place.id, user_id)
    _note_ranking(tx, place.id, user_id, visit.now)
    return was_unranked


def note_departure(tx: Transaction, place_id: int, user_id: int, now: int) -> None:
    """Discord has said that this member is no longer in the server."""
    places.get(tx, place_id, hold=True)
    people.note_departure(tx, place_id, user_id)
    _note_ranking(tx, place_id, user_id, now)


def _note_ranking(tx: Transaction, place_id: int, user_id: int, now: int) -> None:
    cups.note_unranking(tx, place_id, now)
    daily_cards.revise_for(tx, user_id, now, place_id)
    for party_id in contests.live_nights(tx, place_id):
        solitaires.note_contest_change(tx, Kind.PARTY, party_id, place_id, now)
    champions.look_again(tx, place_id, now)


def snapshot(tx: Transaction, place: Place, now: int) -> SettingsSnapshot:
    unranked = people.named(tx, place.id, people.unranked_by_admins(tx, place.id))
    next_post = (place.recap_day or date.min) + 2 * DAY
    return SettingsSnapshot(
        place=place,
        night=stored_nights.get(tx, place.id),
        champion_role_id=champion_roles.role_in(tx, place.id),
        unranked=list(unranked.values()),
        now=now,
        next_night=nights.next_start(tx, place, now),
        failing=owed.failing_in(tx, place.id),
        is_post_resting=is_resting(place, deals.last_day_played(tx, place.id), next_post),
        lost_cup_in=stored_cups.lost_in(tx, place.id, now - WEEK),
    )
