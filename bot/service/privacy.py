"""Forgetting members on request, and places some time after they stop using the bot."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from bot.model.calendar import DAY, Calendar
from bot.model.champions import Holder
from bot.model.contests import Contest
from bot.model.duels import DuelSnapshot, DuelStatus
from bot.model.solitaires import Mode
from bot.service import challenges, daily_cards, faceoffs, parties, seasons
from bot.service import duels as playing
from bot.storage import champions, contests, deals, duels, erasure, files, places, solitaires
from bot.storage.database import Transaction, lock, shut_out

AFTER_REMOVAL = 30 * 24 * 3600
AFTER_LAST_USE = 365 * 24 * 3600


@dataclass(frozen=True)
class Departure:
    """The games whose messages a forgotten member leaves behind, and the roles to take back."""

    duels: list[DuelSnapshot]
    contests: list[Contest]
    daily_cards: list[int]
    roles: list[Holder]


def forget(tx: Transaction, user_id: int, now: int) -> Departure:
    """Delete a member everywhere. Their opponents win the duels in which there is a card."""
    shut_out(tx, user_id)
    lock(tx, user_id)
    seasons.close_for_member(tx, user_id, now)
    departure = Departure(
        _leave_duels(tx, user_id, now),
        _leave_contests(tx, user_id, now),
        _leave_dailies(tx, user_id, now),  # A finisher, too, holds records before the card.
        champions.held_by(tx, user_id),
    )
    erasure.erase_member(tx, user_id)
    return departure


def _leave_duels(tx: Transaction, user_id: int, now: int) -> list[DuelSnapshot]:
    left = []
    for found in duels.waiting_anywhere(tx, user_id):
        snapshot = playing.load(tx, found.id)
        duel = snapshot.duel
        if duel.status is DuelStatus.PLAYING and duel.is_at_stake:
            duel = playing.forfeit(tx, duel, duel.members[user_id], now)
        else:
            duel = replace(duel, revision=duel.revision + 1)
        playing.delete(tx, duel.id)
        left.append(replace(snapshot, duel=duel, is_abandoned=True))
    return left


def _leave_contests(tx: Transaction, user_id: int, now: int) -> list[Contest]:
    live = contests.live_of_member(tx, user_id)
    for contest in live:
        if contest.mode is Mode.FACE_OFF:
            faceoffs.call_off(tx, contest.id, now)
        elif contest.mode is Mode.CHALLENGE:
            challenges.note_leaving(tx, contest, user_id)
        elif party := contests.get(tx, contest.id):
            if game := party.current.get(user_id):
                last_day = Calendar().day_at(party.contest.deadline)
                deals.remember_try(tx, game.place_id, last_day, game.deck, user_id)
            parties.remove(tx, party, user_id, now)
    return live


def _leave_dailies(tx: Transaction, user_id: int, now: int) -> list[int]:
    """Their tries stay spent. Returns the cards that are to lose their scores."""
    for game in solitaires.dailies_anywhere(tx, user_id, _oldest_open_day(now)):
        assert game.day
        deals.remember_try(tx, game.place_id, game.day, game.deck, user_id)
    return daily_cards.revise_for(tx, user_id)


def note_servers(
    tx: Transaction, present: Collection[int], covers: Callable[[int], bool], now: int
) -> None:
    """Record joins and removals among the servers that the caller's list `covers`."""
    known = set(filter(covers, places.with_bot(tx)))
    places.note_joined(tx, set(present) - known)
    places.note_left(tx, known - set(present), now)


def note_join(tx: Transaction, server_id: int) -> None:
    places.note_joined(tx, [server_id])


def note_removal(tx: Transaction, server_id: int, now: int) -> None:
    places.note_left(tx, [server_id], now)


def purge(tx: Transaction, now: int) -> bool:
    """Drop old deals and one abandoned place. True if there was such a place."""
    deals.drop_before(tx, _oldest_open_day(now))
    place_id = places.abandoned(tx, now - AFTER_REMOVAL, now - AFTER_LAST_USE)
    if place_id is not None:
        erasure.erase_place(tx, place_id)
    return place_id is not None


def drop_old_copies(file: Path | None, now: int) -> None:
    if file:
        files.drop_old_copies(file, now)


def _oldest_open_day(now: int) -> date:
    """No time zone is a whole day behind UTC, so no deal before this can be started."""
    return Calendar().day_at(now) - DAY
