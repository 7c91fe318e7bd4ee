"""What a server's admins can change."""

from dataclasses import dataclass, replace
from datetime import date

from bot.model.denials import Denied, Why
from bot.model.duels import RuleSet
from bot.model.places import Place, SettingsSnapshot
from bot.model.shared import Kind
from bot.service import champions, daily_cards, seasons
from bot.storage import champions as champion_roles
from bot.storage import contests, nights, people, places
from bot.storage.database import Transaction
from bot.visit import Visit

SERVER_LANGUAGE = "server"  # The choice of language that follows the server's own.


@dataclass(frozen=True)
class Changes:
    """None leaves a setting as it is."""

    zone: str | None = None
    recap_channel_id: int | None = None
    recap_off: bool = False
    private: bool | None = None
    duel_rules: RuleSet | None = None
    language: str | None = None
    first_to: int | None = None
    daily_card: bool | None = None
    champion_role_id: int | None = None
    champion_role_off: bool = False


def check_manager(visit: Visit) -> None:
    """Discord hides these commands from others, but a server can override that."""
    if not visit.is_manager:
        raise Denied(Why.NOT_A_MANAGER)


def look(tx: Transaction, visit: Visit) -> SettingsSnapshot:
    check_manager(visit)
    return snapshot(tx, places.get(tx, visit.place_id), visit.now)


def configure(tx: Transaction, visit: Visit, changes: Changes) -> SettingsSnapshot:
    check_manager(visit)
    place = places.save(tx, changed(places.get(tx, visit.place_id, hold=True), changes, visit.now))
    if changes.champion_role_id or changes.champion_role_off:
        champions.choose(tx, place.id, changes.champion_role_id)
    return snapshot(tx, place, visit.now)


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
    if changes.language == SERVER_LANGUAGE:
        place = replace(place, language=None)
    elif changes.language:
        place = replace(place, language=changes.language)
    if changes.recap_off:
        return replace(place, recap_channel_id=None, recap_retry_at=None, recap_problem=None)
    if changes.recap_channel_id:
        return _with_recap(place, changes.recap_channel_id, now)
    return place


def _with_recap(place: Place, channel_id: int, now: int) -> Place:
    """A recap that was off starts afresh. One that lost its channel still owes its podiums."""
    if place.recap_channel_id is None and place.recap_problem is None:
        passed = max(place.calendar.last_closed_day(now), place.recap_day or date.min)
        place = replace(place, recap_day=passed)
    elif place.recap_problem and place.recap_retry_at:
        place = replace(place, recap_retry_at=now)
    return replace(place, recap_channel_id=channel_id, recap_problem=None)


def unrank(
    tx: Transaction, visit: Visit, user_id: int, undo: bool
) -> tuple[bool, list[tuple[Kind, int]]]:
    """Returns whether the member was unranked before, and the games to refresh."""
    check_manager(visit)
    place = places.get(tx, visit.place_id, hold=True)
    seasons.close_due(tx, place, visit.now)
    champions.look_again(tx, visit.place_id)
    was_unranked = user_id in people.unranked_ids(tx, visit.place_id)
    if undo:
        people.rank_again(tx, visit.place_id, user_id)
    else:
        people.unrank(tx, visit.place_id, user_id)
    cards, parties = (
        daily_cards.revise_for(tx, user_id, place.id),
        contests.live_nights(tx, place.id),
    )
    for party_id in parties:
        contests.note_change(tx, party_id)
    changed = [(Kind.DAILY_CARD, card_id) for card_id in cards]
    return was_unranked, changed + [(Kind.PARTY, party_id) for party_id in parties]


def snapshot(tx: Transaction, place: Place, now: int) -> SettingsSnapshot:
    unranked = people.named(tx, place.id, people.unranked_ids(tx, place.id))
    night, role = nights.get(tx, place.id), champion_roles.get(tx, place.id)
    return SettingsSnapshot(place, night, role, list(unranked.values()), now)


def shared_locale(tx: Transaction, visit: Visit, language: str | None) -> str:
    """The locale of the server's shared messages, once this choice of language is made."""
    place = changed(places.get(tx, visit.place_id), Changes(language=language), visit.now)
    return place.locale or visit.locale
