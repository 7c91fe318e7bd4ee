"""What a server's admins can change, and what /help finds waiting for a member."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.core.denials import Denied
from bot.core.members import Member
from bot.core.parts import parts_of
from bot.core.store import owed, people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.features.admin.model import (
    ON_RANKING,
    ON_SETTINGS,
    SERVER_LANGUAGE,
    WAITING,
    AdminDenial,
    Panel,
    RankChange,
    Waiting,
)
from bot.features.duel import store as duels
from bot.features.duel.rule_sets import RuleSet, Terms
from bot.features.solitaire import store as solitaires
from bot.language import Language

Save = Callable[[Transaction, Visit], Sequence[str]]  # Stores a change. Returns any news of it.


@dataclass(frozen=True)
class Changes:
    """To the settings that every server has. None leaves one as it is."""

    timezone: str | None = None
    private: bool | None = None
    language: str | None = None
    duel_rules: RuleSet | None = None
    first_to: int | None = None


def check_manager(visit: Visit) -> None:
    """Discord hides these commands from others, but a server can override that."""
    if not visit.is_manager:
        raise Denied(AdminDenial.NOT_A_MANAGER)


def save_all(tx: Transaction, visit: Visit, saves: Sequence[Save] = ()) -> Panel:
    """Make these changes together, and return the panel as it then is."""
    check_manager(visit)
    place = places.get(tx, visit.place_id, hold=bool(saves))
    news = [line for save in saves for line in save(tx, visit)]
    if saves:
        owed.bring_forward(tx, place.id, visit.now)
        place = places.get(tx, place.id)
    return Panel(place, visit.now, owed.failing_in(tx, place.id), news=news)


def configure(changes: Changes, tx: Transaction, visit: Visit) -> list[str]:
    place = before = places.get(tx, visit.place_id)
    if changes.timezone and changes.timezone != place.calendar.zone:
        place = replace(place, calendar=place.calendar.moved_to(changes.timezone, visit.now))
    if changes.private is not None:
        place = replace(place, is_private=changes.private)
    if changes.language:
        is_servers = changes.language == SERVER_LANGUAGE
        place = replace(place, language=None if is_servers else changes.language)
    if changes.duel_rules or changes.first_to:
        old = duels.default_terms(tx, place.id)
        terms = Terms(changes.duel_rules or old.rule_set, changes.first_to or old.first_to)
        duels.save_default_terms(tx, place.id, terms)
    places.save(tx, place)
    news = (react(tx, before, place, visit.now) for react in parts_of(tx).of(ON_SETTINGS))
    return list(filter(None, news))


def more_settings(tx: Transaction, place_id: int) -> tuple[Terms, list[Member]]:
    """The terms of a duel that names none, and whom the admins have unranked."""
    unranked = people.named(tx, place_id, people.unranked_by_admins(tx, place_id))
    return duels.default_terms(tx, place_id), list(unranked.values())


def unrank(tx: Transaction, visit: Visit, user_id: int, undo: bool) -> bool:
    """Returns whether the member was unranked before."""
    check_manager(visit)
    place = places.get(tx, visit.place_id, hold=True)
    was_unranked = user_id in people.unranked_by_admins(tx, place.id)
    _announce(tx, RankChange(place, user_id, is_ranked=undo), visit.now)
    if undo:
        people.rank_again(tx, place.id, user_id)
    else:
        people.unrank(tx, place.id, user_id)
    return was_unranked


def note_departure(tx: Transaction, place_id: int, user_id: int, now: int) -> None:
    """Discord has said that this member is no longer in the server."""
    place = places.get(tx, place_id, hold=True)
    _announce(tx, RankChange(place, user_id, is_ranked=False, has_left=True), now)
    people.note_departure(tx, place_id, user_id)


def _announce(tx: Transaction, change: RankChange, now: int) -> None:
    for react in parts_of(tx).of(ON_RANKING):
        react(tx, change, now)


def waiting(tx: Transaction, visit: Visit, lang: Language) -> Waiting:
    has_game = solitaires.open_game(tx, visit.place_id, visit.user_id) is not None
    if visit.place_id == BOT_DM:
        return Waiting(has_company=False, has_game=has_game)
    rows = [find(tx, visit, lang) for find in parts_of(tx).of(WAITING)]
    return Waiting(has_company=True, has_game=has_game, rows=rows)
