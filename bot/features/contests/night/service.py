"""A server's game night. Each week's lobby is the stored occurrence, which follows the setting."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.core.denials import Denied
from bot.core.games import Kind, fresh_id
from bot.core.owed import Later
from bot.core.places import Place
from bot.core.store import owed, places
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.contests import service as shared
from bot.features.contests import store as contests
from bot.features.contests.model import Contest, ContestDenial, Phase
from bot.features.contests.night import store
from bot.features.contests.night.model import SAME_NIGHT, LobbyChange, Night, NightChanges, Weekday
from bot.features.contests.party import service as parties


def planned(tx: Transaction, visit: Visit, changes: NightChanges) -> Night:
    """The night as it would be after these changes. A new one is in this channel."""
    night = store.get(tx, visit.place_id)
    if changes.moment:
        zone = ZoneInfo(places.get(tx, visit.place_id).calendar.zone)
        local = datetime.fromtimestamp(changes.moment, zone)
        changes = replace(changes, time=local.hour * 60 + local.minute, moment=None)
        if night is None and changes.weekday is None:
            changes = replace(changes, weekday=Weekday(local.weekday()))
    if night is None:
        if changes.weekday is None or changes.time is None:
            raise Denied(ContestDenial.NIGHT_NEEDS_DAY_AND_TIME)
        where = visit.place_id, visit.channel_id
        night = Night(*where, changes.weekday, changes.time, parties.DEALS, parties.MINUTES)
    if changes.weekday not in (None, night.weekday):
        night = replace(night, skipped=None)
    night = replace(night, **{k: v for k, v in vars(changes).items() if v is not None})
    return replace(night, role_id=night.role_id or None, skipped=night.skipped or None)


def save(tx: Transaction, place: Place, night: Night | None, now: int) -> LobbyChange | None:
    """Set the night of a place that this transaction holds, or with None switch it off."""
    if night:
        store.save(tx, night)
        owed.add(tx, Kind.NIGHT, place.id, place.id, now)
    else:
        store.delete(tx, place.id)
    return align_lobby(tx, place, now)


def next_start(tx: Transaction, place: Place, now: int) -> int | None:
    """When players are next expected. A night played or skipped rules out another that day."""
    night = store.get(tx, place.id)
    if night is None:
        return None
    played = contests.last_night(tx, place.id, played=True)
    ruled_out = [played.deadline if played else 0, night.skipped or 0]
    earliest = max(now, max(ruled_out) + SAME_NIGHT)
    return night.start_after(earliest, place.calendar.zone)


def align_lobby(tx: Transaction, place: Place, now: int) -> LobbyChange | None:
    """After a change of night or zone, move the coming lobby with its players, or call it off."""
    lobby = _coming_lobby(tx, place.id, now)
    if lobby is None:
        return None
    night, start = store.get(tx, place.id), next_start(tx, place, now)
    if night and start and _is_same_night(lobby, night, start):
        change = LobbyChange.MOVED
        aligned = replace(
            lobby,
            phase=Phase.LOBBY,
            deadline=start,
            channel_id=night.channel_id,
            rounds=night.deals,
            minutes=night.minutes,
            role_id=night.role_id,
        )
    else:
        change, aligned = LobbyChange.CALLED_OFF, replace(lobby, phase=Phase.CALLED_OFF)
    if aligned != lobby:
        shared.save(tx, aligned, now)
    is_news = (aligned.phase, aligned.deadline) != (lobby.phase, lobby.deadline)
    return change if is_news and lobby.message_id else None


def _coming_lobby(tx: Transaction, place_id: int, now: int) -> Contest | None:
    """One that was called off counts until its start, so that switching back on revives it."""
    latest = contests.last_night(tx, place_id)
    held = contests.get(tx, latest.id) if latest and latest.deadline > now else None
    is_coming = held and held.contest.phase in (Phase.LOBBY, Phase.CALLED_OFF)
    return held.contest if held and is_coming else None


def _is_same_night(lobby: Contest, night: Night, start: int) -> bool:
    can_be_there = lobby.channel_id == night.channel_id or lobby.message_id is None
    return can_be_there and abs(start - lobby.deadline) <= SAME_NIGHT


def open_lobby(tx: Transaction, place_id: int, servers: int, now: int) -> Later | None:
    """Open the lobby if it is due, and say when to look again. `servers` counts all the bot's."""
    place = places.get(tx, place_id, hold=True)
    night, start = store.get(tx, place_id), next_start(tx, place, now)
    if night is None or start is None:
        return None
    lobby = _coming_lobby(tx, place_id, now)
    if lobby is None or lobby.phase is not Phase.LOBBY:
        if now < night.opening(start, servers):
            return Later(night.opening(start, servers))
        parties.open_night(tx, fresh_id(now), night, start, now)
    return Later(night.opening(night.start_after(start, place.calendar.zone), servers))
