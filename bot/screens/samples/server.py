"""Samples of the daily's card, the recap, the settings and the game night."""

from dataclasses import replace

from bot.language import Language
from bot.model.calendar import Calendar
from bot.model.daily_cards import CardSnapshot, DailyCard
from bot.model.nights import Night, NightChanges, Weekday
from bot.model.people import Member
from bot.model.places import Place, SettingsSnapshot
from bot.model.problems import Problem
from bot.model.rankings import PAGE, Entry, Points, Ranking
from bot.model.recaps import Recap
from bot.screens import daily_card, nights, recap, settings
from bot.screens.presses import server as presses
from bot.screens.problems import Trouble
from bot.screens.samples.made_up import DAY, ID, LATER
from bot.screens.samples.transitions import Transitions
from bot.transport.screen import Screen

TRANSITIONS: Transitions = {
    presses.PlayDaily: [],
    presses.Share: [],
    presses.RemindMe: [],
    presses.StopReminding: ["Reminder stopped"],
    presses.RecapHere: [],
    presses.PickNightTime: ["Game night"],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    return _of_the_daily(lang, members) | _for_admins(lang, members)


def _of_the_daily(lang: Language, members: list[Member]) -> dict[str, Screen]:
    ranked = list(enumerate(members[:PAGE], 1))
    podium = Ranking([Entry(n, n, member, Points(54 - 3 * n, 1)) for n, member in ranked], 34)
    season = [Entry(n, n, member, Points(1600 - 103 * n, 22)) for n, member in ranked[:3]]
    reminded = [member.id for member in members[1:3]]
    day = Recap(1, 1, lang.code, DAY, podium, 46, 12, [], LATER, reminded)
    card = CardSnapshot(DailyCard(ID, 1, DAY, ID), Ranking(podium.entries[:2], 2), lang.code)
    crowded = replace(card, ranking=Ranking(podium.entries, 2000))
    return {
        "Daily card": daily_card.daily_card(lang, card),
        "Daily card of a crowd": daily_card.daily_card(lang, crowded),
        "Recap": recap.recap(lang, day),
        "Recap of a month": recap.recap(lang, replace(day, season=season)),
        "Reminder": recap.reminding(lang),
        "Reminder stopped": recap.not_reminding(lang),
    }


def _for_admins(lang: Language, members: list[Member]) -> dict[str, Screen]:
    noon = LATER - 12 * 3600
    place = Place(1, Calendar().moved_to("America/New_York", noon), recap_channel_id=ID)
    night = Night(1, ID, Weekday.THURSDAY, 20 * 60, deals=3, minutes=5, role_id=ID)
    fresh = SettingsSnapshot(Place(1), None, None, [], noon)
    busy = SettingsSnapshot(place, night, ID, members[1:], noon, noon + 8 * 3600)
    trouble = Trouble(Problem.NOT_ALLOWED, Problem.CANNOT_PING, Problem.ROLE_TOO_HIGH)
    return {
        "Settings at first": settings.settings(lang, fresh, Trouble()),
        "Settings": settings.settings(lang, busy, Trouble()),
        "Settings with trouble": settings.settings(lang, busy, trouble),
        "Game night": nights.night(lang, busy, Trouble()),
        "Game night's time": nights.which_time(lang, NightChanges(), [8 * 60, 20 * 60]),
    }
