"""A server's game night. Each week's lobby is the stored occurrence, which follows the setting."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.core.denials import Denied
from bot.core.games import fresh_id
from bot.core.owed import Later
from bot.core.parts import note_upcoming_change
from bot.core.places import Place
from bot.core.store import owed, places
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.admin.model import RankChange
from bot.features.contests import service as shared
from bot.features.contests import store as contests
from bot.features.contests.model import PARTY, Contest, Phase
from bot.features.night import store
from bot.features.night.model import (
    EMPTY_NIGHTS,
    GAME_NIGHT,
    SAME_NIGHT,
    LobbyChange,
    Night,
    NightChanges,
    NightDenial,
    NightStatus,
    Weekday,
)
from bot.features.party import service as parties
from bot.features.solitaire.modes import mode_named


def planned(tx: Transaction, visit: Visit, changes: NightChanges) -> Night:
    """The night as it would be after these changes. A new one is in this channel."""
    night, zone = store.get(tx, visit.place_id), places.get(tx, visit.place_id).calendar.zone
    if changes.moment:
        local = datetime.fromtimestamp(changes.moment, ZoneInfo(zone))
        changes = replace(changes, time=local.hour * 60 + local.minute, moment=None)
        if night is None and changes.weekday is None:
            changes = replace(changes, weekday=Weekday(local.weekday()))
    if night is None:
        if changes.weekday is None or changes.time is None:
            raise Denied(NightDenial.NIGHT_NEEDS_DAY_AND_TIME)
        where = visit.place_id, visit.channel_id
        night = Night(*where, changes.weekday, changes.time, parties.DEALS, parties.MINUTES)
    parts = {k: v for k, v in vars(changes).items() if v is not None and k != "skips"}
    night = replace(night, **parts, changed_at=visit.now)
    if changes.skips is not None:
        night = replace(night, skipped_week=None)
    if changes.skips:
        # The button may be on an old panel, so it skips whichever night is next by now.
        start = _start_after(tx, night, zone, visit.now)
        night = replace(night, skipped_week=night.week_of(start, zone))
    return replace(night, role_id=night.role_id or None)


def save(changes: NightChanges | None, tx: Transaction, visit: Visit) -> list[str]:
    """Change the night of a place that this transaction holds, or with None switch it off."""
    place = places.get(tx, visit.place_id)
    if changes:
        store.save(tx, planned(tx, visit, changes))
        owed.add(tx, GAME_NIGHT, place.id, place.id, visit.now)
    else:
        store.delete(tx, place.id)
    note_upcoming_change(tx, place.id, visit.now)
    return list(filter(None, [align_lobby(tx, place, visit.now)]))


def status(tx: Transaction, place: Place, now: int) -> NightStatus:
    return NightStatus(store.get(tx, place.id), next_start(tx, place, now))


def note_settings(tx: Transaction, before: Place, after: Place, now: int) -> LobbyChange | None:
    return align_lobby(tx, after, now) if after.calendar != before.calendar else None


def note_ranking(tx: Transaction, change: RankChange, now: int) -> None:
    for party_id in contests.live_nights(tx, change.place.id):
        contests.note_change(tx, PARTY, party_id, change.place.id, now)


def note_restore(tx: Transaction, now: int) -> None:
    for lobby in contests.all_live_nights(tx):
        owed.add(tx, PARTY, lobby.id, lobby.place_id, now)


def call_off_lobbies(tx: Transaction, now: int) -> None:
    """The feature has been switched off. A night that has begun is left to end as a party."""
    for lobby in contests.all_live_nights(tx):
        if lobby.phase is Phase.LOBBY:
            shared.save(tx, replace(lobby, phase=Phase.CALLED_OFF), now)


def next_start(tx: Transaction, place: Place, now: int) -> int | None:
    """When players are next expected. None if the night is off, or has paused."""
    night = store.get(tx, place.id)
    if night is None:
        return None
    if contests.empty_nights(tx, place.id, night.changed_at, EMPTY_NIGHTS) == EMPTY_NIGHTS:
        return None
    return _start_after(tx, night, place.calendar.zone, now)


def _start_after(tx: Transaction, night: Night, zone: str, now: int) -> int:
    """A night that was played rules out another that day, and a skip rules out its week."""
    played = contests.last_night(tx, night.place_id, played=True)
    start = night.start_after(max(now, played.deadline + SAME_NIGHT if played else 0), zone)
    return night.start_after(start, zone) if start == night.skipped_start(zone) else start


def align_lobby(tx: Transaction, place: Place, now: int) -> LobbyChange | None:
    """After a change of night or zone, move the coming lobby with its players, or call it off."""
    lobby = _coming_lobby(tx, place.id, now)
    if lobby is None:
        return None
    night, start = store.get(tx, place.id), next_start(tx, place, now)
    if night and start and abs(start - lobby.deadline) <= SAME_NIGHT:
        if lobby.message_id and lobby.channel_id != night.channel_id:
            _move_lobby(tx, lobby, night, start, now)
            return LobbyChange.MOVED_CHANNEL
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


def _move_lobby(tx: Transaction, old: Contest, night: Night, start: int, now: int) -> None:
    """The old message points to a new lobby, which has its players and pings no role again."""
    found = contests.get(tx, old.id)
    assert found
    shared.save(tx, replace(old, phase=Phase.CALLED_OFF, moved_to=night.channel_id), now)
    new_id = max(fresh_id(now), old.id + 1)
    new = open_night(tx, new_id, replace(night, role_id=None), start, now)
    contests.save_entrants(tx, new, {}, found.entrants)


def _coming_lobby(tx: Transaction, place_id: int, now: int) -> Contest | None:
    """One that was called off counts until its start, so that switching back on revives it."""
    latest = contests.last_night(tx, place_id)
    held = contests.get(tx, latest.id) if latest and latest.deadline > now else None
    is_coming = held and held.contest.phase in (Phase.LOBBY, Phase.CALLED_OFF)
    return held.contest if held and is_coming else None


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
        open_night(tx, fresh_id(now), night, start, now)
    return Later(night.opening(night.start_after(start, place.calendar.zone), servers))


def open_night(tx: Transaction, party_id: int, night: Night, starts_at: int, now: int) -> Contest:
    """Open a lobby that has no host, posts itself, and starts at its time."""
    contest = Contest(
        id=party_id,
        mode=mode_named(tx, PARTY),
        place_id=night.place_id,
        channel_id=night.channel_id,
        host_id=None,
        locale="en",
        deadline=starts_at,
        since=now,
        rounds=night.deals,
        minutes=night.minutes,
        is_night=True,
        role_id=night.role_id,
        defender_id=contests.last_night_winner(tx, night.place_id),
    )
    return shared.save(tx, contest, now, urgent=False)
