"""Samples of tables, statistics and history."""

from dataclasses import replace
from datetime import date

from bot.coach import reasons
from bot.core.calendar import Calendar
from bot.core.members import Member, Tally
from bot.core.places import Place
from bot.core.screen import Screen
from bot.db.tables.records import COUNTS
from bot.features.daily.model import Streak
from bot.features.daily.screens import stat_lines
from bot.features.daily.tables import season_legend
from bot.features.records import history_screens as history
from bot.features.records import stats_screens as stats
from bot.features.records import table_screens as rankings
from bot.features.records.model import (
    PAGE,
    STATS,
    TABLES,
    Entry,
    FaceOff,
    History,
    Leaderboard,
    PastDuel,
    PastSolitaire,
    Period,
    Points,
    Ranking,
    Season,
    Sheet,
    Stats,
    Subject,
    Verdict,
)
from bot.features.records.presses import HistoryPage, RankingPage, RankingTab, Reopen, SeasonPage
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.modes import FREE_MODE
from bot.language import Language
from bot.render.names import capitalised
from cogs.daily import DAILY_MODE
from cogs.faceoff import FACE_OFF_MODE
from tests.samples.made_up import DAY, ID, LATER, PARTS
from tests.samples.transitions import Transitions

TRANSITIONS: Transitions = {
    HistoryPage: [],
    Reopen: [],
    RankingTab: [],
    RankingPage: [],
    SeasonPage: [],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    listed = list(enumerate(members[:PAGE], 1))
    points = Ranking([Entry(n, n, member, Points(1500 - 3 * n, 22)) for n, member in listed], 34)
    duels = Ranking([Entry(n, n, member, Tally(24 - n, 12, 2)) for n, member in listed], 34)
    season = Season(date(2026, 10, 1), True, date(2026, 9, 1), date(2026, 11, 1))
    legend = [season_legend(lang, season, points)]
    sheet = Sheet(capitalised(lang.month(season.month)), points, legend=legend, season=season)
    month = Leaderboard(Period.MONTH, 0, sheet, PARTS.of(TABLES), members[0], False, lang.code)
    sheet = Sheet(lang.say("Duels"), duels)
    of_duels = replace(month, period=Period.DUELS, sheet=sheet, is_private=True)
    return {
        "History": history.history(lang, _history(members[1])),
        "Leaderboard": rankings.leaderboard(lang, month),
        "Leaderboard of duels": rankings.leaderboard(lang, of_duels),
        "Stats": stats.stats(lang, _stats(members[0], lang)),
    }


def _stats(member: Member, lang: Language) -> Stats:
    counts = dict.fromkeys(COUNTS, 3) | {"best_run": 7, "is_ranked": True}
    subject = Subject(Place(1), member.id, LATER, lang, counts, [])
    # The daily's lines come first, and are the only ones that read the database.
    daily = stat_lines(lang, [date(2026, 9, 1), date(2026, 6, 1)], Streak(5, 12), 4)
    return Stats(
        member=member,
        is_own=True,
        scores={28: 2, 36: 4, 41: 5, 47: 1},
        best_games=[(47, DAY), (41, DAY), (41, DAY)],
        honours={Honour.BEAT_THE_COACH: 2, Honour.TWO_BLACKJACKS: 5},
        usual=38,
        earlier_usual=34,
        hinted=1,
        against_par=-4.2,
        given_away=[9.9, 11.2, 7.4, 12.5, 8.1, 9.0, 5.0, 6.2, 3.1, 4.4, 5.8, 3.7],
        commonest_mistake=reasons.Kind.BUST,
        duels=Tally(4, 2, 1),
        against_dealer=Tally(3, 5, 0),
        best_table_run=4,
        added=[daily, *(lines(None, subject) for lines in PARTS.of(STATS)[1:])],
        as_text=False,
        is_private=False,
        locale=lang.code,
    )


def _history(friend: Member) -> History:

    solo = PastSolitaire(ID, LATER, FREE_MODE, None, False, 41, 46)
    face_off = replace(solo, mode=FACE_OFF_MODE)
    games: list[PastSolitaire | PastDuel] = [
        replace(face_off, id=ID + 1, face_off=FaceOff(friend, is_open=True)),
        replace(face_off, id=ID + 2, face_off=FaceOff(friend, False, 41, Verdict.TIED)),
        PastDuel(ID + 3, LATER, friend, Verdict.WON, (2, 1), was_forfeited=True),
        PastDuel(ID + 4, LATER, None, Verdict.LOST, None, was_forfeited=False),
        replace(solo, id=ID + 5, mode=DAILY_MODE, score=48),
        replace(solo, id=ID + 6, score=33),
        solo,
    ]
    return History(games, 0, has_more=True, calendar=Calendar())
