"""Leaderboards, from stored results alone. Each feature adds its own to `TABLES`."""

import sys
from dataclasses import replace
from datetime import date

from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.parts import parts_of
from bot.core.places import Place
from bot.core.store import people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.features.records import rankings
from bot.features.records.model import PAGE, TABLES, Asked, Leaderboard, Period, Ranking, Sheet
from bot.language import ENGLISH, language_for


def leaderboard(
    tx: Transaction,
    visit: Visit,
    period: Period | None,
    page: int = 0,
    private: bool | None = None,
    month: date | None = None,
) -> Leaderboard:
    """A page of a table, or of the first one; its first page if there is no longer such a page."""
    if visit.place_id == BOT_DM:
        raise Denied(Denial.NEEDS_COMPANY)
    tables = parts_of(tx).of(TABLES)
    table = next((table for table in tables if period in (None, table.period)), None)
    if table is None:
        raise Denied(Denial.SWITCHED_OFF)
    place = places.get(tx, visit.place_id)
    is_private = place.answers_privately(visit, private)
    locale, positions = (
        locale_for(visit, place, is_private),
        range(page * PAGE + 1, (page + 1) * PAGE + 1),
    )
    sheet = table.read(tx, Asked(visit, place, language_for(locale), positions, month))
    if page and not any(entry.position in positions for entry in sheet.ranking.entries):
        return leaderboard(tx, visit, period, 0, private, month)
    sheet = replace(sheet, ranking=rankings.with_namesakes(tx, place.id, sheet.ranking))
    return Leaderboard(table.period, page, sheet, tables, Member.of(visit), is_private, locale)


def ranks_this_month(tx: Transaction, place_id: int, now: int) -> dict[int, int]:
    """Each member's rank on the month's table, or nothing if no feature keeps one."""
    asked = Asked(
        Visit(0, 0, place_id, now), places.get(tx, place_id), ENGLISH, range(1, sys.maxsize)
    )
    months = (table for table in parts_of(tx).of(TABLES) if table.period is Period.MONTH)
    return {e.member.id: e.rank for table in months for e in table.read(tx, asked).ranking.entries}


def could_join(tx: Transaction, asked: Asked, ranking: Ranking) -> bool:
    """Whether the asker is not on a table, and would be if they played."""
    user_id = asked.visit.user_id
    is_listed = any(entry.member.id == user_id for entry in ranking.entries)
    return not is_listed and user_id not in people.unranked_ids(tx, asked.place.id)


def duels_table(tx: Transaction, asked: Asked) -> Sheet:
    lang = asked.lang
    ranking = rankings.of_duels(tx, asked.place.id, asked.positions, asked.visit.user_id)
    how = lang.say("Finish a `/duel` with a member to join it.")
    legend = [lang.say("Wins–losses–draws")] if ranking.entries else []
    return Sheet(lang.say("Duels"), ranking, how if could_join(tx, asked, ranking) else "", legend)


def locale_for(visit: Visit, place: Place, is_private: bool) -> str:
    return visit.locale if is_private else place.locale or visit.locale
