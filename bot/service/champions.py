"""Passing on the champion role. A claim runs out, so a handover that failed is made again."""

from dataclasses import replace

from bot.model.champions import ChampionRole, Handover, Holder
from bot.model.problems import Problem
from bot.service import seasons
from bot.storage import champions, places
from bot.storage.database import Transaction

_CLAIM_SECONDS = 90
_AFTER_A_REFUSAL = 3600
note_taken = champions.remove_holder


def choose(tx: Transaction, place_id: int, role_id: int | None) -> None:
    """Last month's champions get the role at once, and any former role is taken back."""
    if role_id or champions.get(tx, place_id):
        champions.save(tx, ChampionRole(place_id, role_id))


def look_again(tx: Transaction, place_id: int) -> None:
    """Last month's champions may have changed."""
    if role := champions.get(tx, place_id):
        champions.save(tx, replace(role, month=None, retry_at=None))


def due_times(tx: Transaction, now: int) -> dict[int, int]:
    return {role.place_id: role.due_at(calendar) for role, calendar in champions.everywhere(tx)}


def claim(tx: Transaction, place_id: int, now: int) -> Handover | None:
    """The handover that is due, for one caller only."""
    place = places.get(tx, place_id, hold=True)
    role = champions.get(tx, place_id)
    if role is None or role.due_at(place.calendar) > now:
        return None
    month = place.calendar.last_closed_month(now)
    wanted = set()
    if role.role_id:
        seasons.close_due(tx, place, now)
        podium = seasons.podium(tx, place_id, month).entries
        wanted = {Holder(place_id, e.member.id, role.role_id) for e in podium if e.rank == 1}
    former = champions.holders_in(tx, place_id) - wanted
    champions.add_holders(tx, wanted)  # Before they have it, so that a crash loses track of none.
    role = champions.save(tx, replace(role, month=month, retry_at=now + _CLAIM_SECONDS))
    return Handover(role, sorted(former), sorted(wanted))


def note_done(tx: Transaction, handover: Handover) -> None:
    role = handover.claim
    if not _still_holds(tx, role):
        return
    if role.role_id:
        champions.save(tx, replace(role, retry_at=None, problem=None))
    else:
        champions.delete(tx, role.place_id)


def note_refused(tx: Transaction, handover: Handover, problem: Problem, now: int) -> None:
    role = handover.claim
    if _still_holds(tx, role):
        retry_at = None if problem is Problem.ROLE_GONE else now + _AFTER_A_REFUSAL
        champions.save(tx, replace(role, retry_at=retry_at, problem=problem))


def _still_holds(tx: Transaction, claimed: ChampionRole) -> bool:
    places.get(tx, claimed.place_id, hold=True)
    return champions.get(tx, claimed.place_id) == claimed
