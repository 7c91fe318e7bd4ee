"""Samples of the daily's card, the recap, the settings and the game night."""

from dataclasses import replace
from datetime import timedelta

from bot.core.calendar import Calendar
from bot.core.members import Member
from bot.core.places import Place
from bot.core.problems import Problem
from bot.core.screen import Screen
from bot.features.admin import presses as admin_presses
from bot.features.admin.model import Panel, Setting, SettingsSnapshot, Trouble, UncheckedRole
from bot.features.admin.presses import Page
from bot.features.admin.screens import nights, settings
from bot.features.admin.screens.welcome import welcome
from bot.features.contests.night.model import Night, NightChanges, Weekday
from bot.features.league import presses
from bot.features.league.post import screens as daily_card
from bot.features.league.post.model import Climb, DailyPost, PostSnapshot, Recap
from bot.features.league.tables.model import PAGE, Entry, Points, Ranking
from bot.language import Language
from tests.samples.made_up import DAY, ID, LATER, game_of
from tests.samples.transitions import Transitions

TRANSITIONS: Transitions = {
    presses.PlayDaily: [],
    presses.Share: [],
    presses.RemindMe: [],
    presses.StopReminding: ["Reminder stopped"],
    admin_presses.RecapHere: [],
    admin_presses.PickTimeInPanel: ["Game night"],
    admin_presses.SetUp: [],
    admin_presses.CreateChampionRole: ["More settings"],
    admin_presses.UseRoleAnyway: ["More settings"],
    admin_presses.AskZone: [],
    admin_presses.AskNight: [],
    admin_presses.ShowPage: [],
    ("Settings", admin_presses.ShowPage): ["More settings", "Game night"],
    admin_presses.SkipNight: ["Game night skipped"],
    ("Game night skipped", admin_presses.SkipNight): ["Game night saved"],
    admin_presses.ResumeNight: ["Game night saved"],
    admin_presses.StopNight: ["Settings at first"],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    return _of_the_daily(lang, members) | _for_admins(lang, members)


def _of_the_daily(lang: Language, members: list[Member]) -> dict[str, Screen]:
    ranked = list(enumerate(members[:PAGE], 1))
    podium = Ranking([Entry(n, n, member, Points(54 - 3 * n, 1)) for n, member in ranked], 34)
    season = [Entry(n, n, member, Points(1600 - 103 * n, 22)) for n, member in ranked[:3]]
    reminded = [member.id for member in members[1:3]]
    top = replace(podium, entries=podium.entries[:3])
    view, climb = game_of(members[0]).view, Climb(members[3], 4, 3)
    day = Recap(DAY, top, 46, 12, view, 9, [], season[:1], climb, LATER, members)
    card = PostSnapshot(DailyPost(ID, 1, DAY, ID), Ranking(podium.entries[:2], 2), lang.code)
    crowded = replace(card, ranking=Ranking(podium.entries, 2000))
    post = replace(
        card, card=DailyPost(ID, 1, DAY + timedelta(1), ID), recap=day, reminded=reminded
    )
    month = replace(post, recap=replace(day, season=season, leaders=[], climb=None))
    return {
        "Daily card": daily_card.message(lang, card),
        "Daily card of a crowd": daily_card.message(lang, crowded),
        "Recap": daily_card.message(lang, post),
        "Recap of a month": daily_card.message(lang, month),
        "Reminder": daily_card.reminding(lang),
        "Reminder stopped": daily_card.not_reminding(lang),
    }


def _for_admins(lang: Language, members: list[Member]) -> dict[str, Screen]:
    noon = LATER - 12 * 3600
    place = Place(1, Calendar().moved_to("America/New_York", noon), recap_channel_id=ID)
    night = Night(1, ID, Weekday.THURSDAY, 20 * 60, deals=3, minutes=5, role_id=ID)
    fresh = SettingsSnapshot(Place(1), None, None, [], noon)
    busy = SettingsSnapshot(place, night, ID, members[1:], noon, noon + 8 * 3600)
    trouble = Trouble(Problem.NOT_ALLOWED, Problem.CANNOT_PING, Problem.ROLE_TOO_HIGH)
    skipped = replace(
        busy, night=replace(night, skipped_week=night.week_of(noon + 7 * 86_400, "UTC"))
    )
    at_first, panel = Panel(fresh, Trouble()), Panel(busy, Trouble(), [Setting.DAILY])
    return {
        "Welcome": welcome(lang),
        "Settings at first": settings.page(lang, at_first, Page.MAIN),
        "Settings with zones": settings.page(
            lang, replace(at_first, zones=["Europe/Paris"]), Page.MAIN
        ),
        "Settings": settings.page(lang, panel, Page.MAIN),
        "Settings with trouble": settings.page(lang, Panel(busy, trouble), Page.MAIN),
        "More settings": settings.page(lang, panel, Page.MORE),
        "More settings at first": settings.page(lang, at_first, Page.MORE),
        "Role question": settings.page(
            lang, replace(at_first, unchecked_role=UncheckedRole(ID, 3)), Page.MORE
        ),
        "No game night": settings.page(lang, at_first, Page.NIGHT),
        "Game night": settings.page(lang, panel, Page.NIGHT),
        "Game night saved": settings.page(lang, replace(panel, saved=[Setting.NIGHT]), Page.NIGHT),
        "Game night skipped": settings.page(
            lang, Panel(skipped, Trouble(), [Setting.NIGHT]), Page.NIGHT
        ),
        "Game night paused": settings.page(
            lang, Panel(replace(busy, next_night=None), Trouble()), Page.NIGHT
        ),
        "Game night's time": nights.which_time(lang, NightChanges(), [8 * 60, 20 * 60]),
    }
