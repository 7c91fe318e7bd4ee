"""What a server's admins can change."""

from dataclasses import replace
from datetime import date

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
from bot.features.league.post import service as daily_cards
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
        owed.add(tx, Kind.RECAP, place.id, place.id, now)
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
    if place.recap_channel_id is None and place.recap_problem is None:
        passed = max(place.calendar.last_closed_day(now), place.recap_day or date.min)
        place = replace(place, recap_day=passed)
    return replace(place, recap_channel_id=channel_id, recap_problem=None)


def unrank(tx: Transaction, visit: Visit, user_id: int, undo: bool) -> bool:
    """Returns whether the member was unranked before."""
    check_manager(visit)
    place = places.get(tx, visit.place_id, hold=True)
    seasons.close_due(tx, place, visit.now)
    was_unranked = user_id in people.unranked_ids(tx, place.id)
    if undo:
        people.rank_again(tx, place.id, user_id)
    else:
        people.unrank(tx, place.id, user_id)
    daily_cards.revise_for(tx, user_id, visit.now, place.id)
    for party_id in contests.live_nights(tx, place.id):
        solitaires.note_contest_change(tx, Kind.PARTY, party_id, place.id, visit.now)
    champions.look_again(tx, place.id, visit.now)
    return was_unranked


def snapshot(tx: Transaction, place: Place, now: int) -> SettingsSnapshot:
    unranked = people.named(tx, place.id, people.unranked_ids(tx, place.id))
    return SettingsSnapshot(
        place=place,
        night=stored_nights.get(tx, place.id),
        champion_role_id=champion_roles.role_in(tx, place.id),
        unranked=list(unranked.values()),
        now=now,
        next_night=nights.next_start(tx, place, now),
        failing=owed.failing_in(tx, place.id),
    )


def shared_locale(tx: Transaction, visit: Visit, language: str | None) -> str:
    """The locale of the server's shared messages, once this choice of language is made."""
    place = changed(places.get(tx, visit.place_id), Changes(language=language), visit.now)
    return place.locale or visit.locale
