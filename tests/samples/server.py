"""Samples of the daily's card, the recap, the settings and the game night."""

from dataclasses import replace
from datetime import timedelta

from bot.core.calendar import Calendar
from bot.core.markup import countdown
from bot.core.members import Member
from bot.core.places import Place
from bot.core.problems import Problem
from bot.core.screen import Screen
from bot.features.admin import presses as admin_presses
from bot.features.admin import settings_screens as settings
from bot.features.admin.model import Drawn, Panel
from bot.features.admin.screens import welcome
from bot.features.contests.model import Phase
from bot.features.cup.screens import in_a_line
from bot.features.daily import post_screens as daily_card
from bot.features.daily import presses
from bot.features.daily import settings_screens as daily_settings
from bot.features.daily.model import DAILY_POST, DailyPlace, DailyStatus
from bot.features.daily.post_model import BestForm, DailyPost, PostSnapshot, Recap
from bot.features.duel.rule_sets import CLASSIC, Terms
from bot.features.night import screens as nights
from bot.features.night.model import GAME_NIGHT, Night, NightChanges, NightStatus, Weekday
from bot.features.night.presses import AskNight, PickTimeInPanel, ResumeNight, SkipNight, StopNight
from bot.features.records.model import PAGE, Entry, Points, Ranking
from bot.language import Language
from tests.samples.made_up import DAY, ID, LATER, PARTS
from tests.samples.transitions import Transitions

TRANSITIONS: Transitions = {
    presses.PlayDaily: [],
    presses.Share: [],
    presses.RemindMe: [],
    presses.StopReminding: ["Reminder stopped"],
    presses.RecapHere: [],
    PickTimeInPanel: ["Game night"],
    admin_presses.SetUp: [],
    presses.CreateChampionRole: ["More settings"],
    presses.UseRoleAnyway: ["More settings"],
    admin_presses.AskZone: [],
    AskNight: [],
    admin_presses.ShowPage: [],
    ("Settings", admin_presses.ShowPage): ["More settings", "Game night"],
    SkipNight: ["Game night skipped"],
    ("Game night skipped", SkipNight): ["Game night saved"],
    ResumeNight: ["Game night saved"],
    StopNight: ["Settings at first"],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    return _of_the_daily(lang, members) | _for_admins(lang, members)


def _of_the_daily(lang: Language, members: list[Member]) -> dict[str, Screen]:
    ranked = list(enumerate(members[:PAGE], 1))
    podium = Ranking([Entry(n, n, member, Points(54 - 3 * n, 1)) for n, member in ranked], 34)
    season = [Entry(n, n, member, Points(1600 - 103 * n, 22)) for n, member in ranked[:3]]
    reminded = [member.id for member in members[1:3]]
    top = replace(podium, entries=podium.entries[:3])
    coming = lang.say("🎲 Game night {when}", when=countdown(LATER))
    day = Recap(
        DAY, top, [BestForm(members[3], 9)], [], [coming, in_a_line(lang, Phase.PLAYING, LATER)]
    )
    card = PostSnapshot(
        DailyPost(ID, 1, DAY, ID), Ranking(podium.entries[:2], 2, members), lang.code
    )
    crowded = replace(
        card, ranking=Ranking([*podium.entries, podium.entries[-1]][:5], 2000, members)
    )
    post = replace(
        crowded, card=DailyPost(ID, 1, DAY + timedelta(1), ID), recap=day, reminded=reminded
    )
    month = replace(post, recap=replace(day, season=season))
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
    place = DailyPlace(1, Calendar().moved_to("America/New_York", noon), recap_channel_id=ID)
    night = Night(1, ID, Weekday.THURSDAY, 20 * 60, deals=3, minutes=5, role_id=ID)
    at_first, panel = Panel(Place(1), noon), Panel(place, noon, saved=[DAILY_POST])
    no_daily, daily = DailyStatus(DailyPlace(1)), DailyStatus(place, ID)
    no_night, weekly = NightStatus(None), NightStatus(night, noon + 8 * 3600)
    skipped = replace(night, skipped_week=night.week_of(noon + 7 * 86_400, "UTC"))
    saved, unsaved = replace(panel, saved=[GAME_NIGHT]), replace(panel, saved=[])

    def main(panel: Panel, daily: DailyStatus, night: NightStatus) -> Screen:
        parts = daily_settings.post_part(lang, panel, daily), nights.overview(lang, panel, night)
        return settings.main(lang, panel, [Drawn(part) for part in parts])

    def more(panel: Panel, daily: DailyStatus, unranked: list[Member]) -> Screen:
        drawn = Drawn(daily_settings.more_part(lang, panel, daily))
        return settings.more(lang, panel, [drawn], Terms(CLASSIC, 1), unranked)

    return {
        "Welcome": welcome(lang, "Blackjack Bot", PARTS),
        "Settings at first": main(at_first, no_daily, no_night),
        "Settings with zones": main(replace(at_first, zones=["Europe/Paris"]), no_daily, no_night),
        "Settings": main(panel, daily, weekly),
        "Settings with trouble": main(
            unsaved,
            replace(daily, post_problem=Problem.NOT_ALLOWED, role_problem=Problem.ROLE_TOO_HIGH),
            replace(weekly, problem=Problem.CANNOT_PING),
        ),
        "More settings": more(panel, daily, members[1:]),
        "More settings at first": more(at_first, no_daily, []),
        "Role question": daily_settings.role_question(lang, ID, 3),
        "No game night": nights.page(lang, at_first, no_night),
        "Game night": nights.page(lang, panel, weekly),
        "Game night saved": nights.page(lang, saved, weekly),
        "Game night skipped": nights.page(lang, saved, replace(weekly, night=skipped)),
        "Game night paused": nights.page(lang, unsaved, replace(weekly, next_start=None)),
        "Game night's time": nights.which_time(lang, NightChanges(), [8 * 60, 20 * 60]),
    }
