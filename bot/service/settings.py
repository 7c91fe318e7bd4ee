"""What a server's admins can change."""

from dataclasses import dataclass, replace
from datetime import date

from bot.model.denials import Denied, Why
from bot.model.duels import RuleSet
from bot.model.places import Place, SettingsSnapshot
from bot.storage import people, places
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


def check_manager(visit: Visit) -> None:
    """Discord hides these commands from others, but a server can override that."""
    if not visit.is_manager:
        raise Denied(Why.NOT_A_MANAGER)


def configure(tx: Transaction, visit: Visit, changes: Changes) -> SettingsSnapshot:
    check_manager(visit)
    place = places.save(tx, changed(places.get(tx, visit.place_id, hold=True), changes, visit.now))
    return _snapshot(tx, place, visit.now)


def changed(place: Place, changes: Changes, now: int) -> Place:
    if changes.zone and changes.zone != place.calendar.zone:
        place = replace(place, calendar=place.calendar.moved_to(changes.zone, now))
    if changes.private is not None:
        place = replace(place, is_private=changes.private)
    if changes.duel_rules:
        place = replace(place, duel_rules=changes.duel_rules)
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
    if place.recap_channel_id is None:
        passed = max(place.calendar.last_closed_day(now), place.recap_day or date.min)
        place = replace(place, recap_day=passed)
    elif place.recap_problem:
        place = replace(place, recap_retry_at=now)
    return replace(place, recap_channel_id=channel_id, recap_problem=None)


def unrank(tx: Transaction, visit: Visit, user_id: int, undo: bool) -> bool:
    """Returns whether the member was unranked before."""
    check_manager(visit)
    was_unranked = user_id in people.unranked_ids(tx, visit.place_id)
    if undo:
        people.rank_again(tx, visit.place_id, user_id)
    else:
        people.unrank(tx, visit.place_id, user_id)
    return was_unranked


def _snapshot(tx: Transaction, place: Place, now: int) -> SettingsSnapshot:
    unranked = people.named(tx, place.id, people.unranked_ids(tx, place.id))
    return SettingsSnapshot(place, list(unranked.values()), now)


def shared_locale(tx: Transaction, visit: Visit, language: str | None) -> str:
    """The locale of the server's shared messages, once this choice of language is made."""
    place = changed(places.get(tx, visit.place_id), Changes(language=language), visit.now)
    return place.locale or visit.locale
