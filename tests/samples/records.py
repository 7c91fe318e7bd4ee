"""Samples of tables, statistics and history."""

from dataclasses import replace
from datetime import date

from bot.coach import reasons
from bot.core.calendar import Calendar
from bot.core.members import Member, Tally
from bot.core.screen import Screen
from bot.features.league import presses
from bot.features.league.history import screens as history
from bot.features.league.history.model import FaceOff, History, PastDuel, PastSolitaire, Verdict
from bot.features.league.stats import screens as stats
from bot.features.league.stats.model import Counts, Stats
from bot.features.league.tables import screens as rankings
from bot.features.league.tables.model import (
    PAGE,
    Entry,
    Leaderboard,
    Period,
    Points,
    Ranking,
    Season,
)
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.modes import Mode
from bot.language import Language
from tests.samples.made_up import DAY, ID, LATER
from tests.samples.transitions import Transitions

TRANSITIONS: Transitions = {
    presses.HistoryPage: [],
    presses.Reopen: [],
    presses.RankingTab: [],
    presses.RankingPage: [],
    presses.SeasonPage: [],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    listed = list(enumerate(members[:PAGE], 1))
    points = Ranking([Entry(n, n, member, Points(1500 - 3 * n, 22)) for n, member in listed], 34)
    duels = Ranking([Entry(n, n, member, Tally(24 - n, 12, 2)) for n, member in listed], 34)
    season = Season(date(2026, 10, 1), True, date(2026, 9, 1), date(2026, 11, 1))
    month = Leaderboard(Period.MONTH, 0, points, members[0], False, False, lang.code, season)
    of_duels = replace(month, period=Period.DUELS, ranking=duels, is_private=True, season=None)
    return {
        "History": history.history(lang, _history(members[1])),
        "Leaderboard": rankings.leaderboard(lang, month),
        "Leaderboard of duels": rankings.leaderboard(lang, of_duels),
        "Stats": stats.stats(lang, _stats(members[0], lang.code)),
    }


def _stats(member: Member, locale: str) -> Stats:
    return Stats(
        member=member,
        is_own=True,
        scores={28: 2, 36: 4, 41: 5, 47: 1},
        best_games=[(47, DAY), (41, DAY), (41, DAY)],
        honours={Honour.BEAT_THE_COACH: 2, Honour.TWO_BLACKJACKS: 5},
        hinted=1,
        against_par=-4.2,
        given_away=[9.9, 11.2, 7.4, 12.5, 8.1, 9.0, 5.0, 6.2, 3.1, 4.4, 5.8, 3.7],
        commonest_mistake=reasons.Kind.BUST,
        streak=5,
        best_streak=12,
        best_run=7,
        counts=Counts(Tally(4, 2, 1), Tally(3, 5, 0), Tally(6, 3, 1), nights_won=3),
        titles=[date(2026, 9, 1), date(2026, 6, 1)],
        as_text=False,
        is_private=False,
        locale=locale,
    )


def _history(friend: Member) -> History:

    solo = PastSolitaire(ID, LATER, Mode.FREE, None, False, 41, 46)
    face_off = replace(solo, mode=Mode.FACE_OFF)
    games: list[PastSolitaire | PastDuel] = [
        replace(face_off, id=ID + 1, face_off=FaceOff(friend, is_open=True)),
        replace(face_off, id=ID + 2, face_off=FaceOff(friend, False, 41, Verdict.TIED)),
        PastDuel(ID + 3, LATER, friend, Verdict.WON, (2, 1), was_forfeited=True),
        PastDuel(ID + 4, LATER, None, Verdict.LOST, None, was_forfeited=False),
        replace(solo, id=ID + 5, mode=Mode.DAILY, score=48),
        replace(solo, id=ID + 6, score=33),
        solo,
    ]
    return History(games, 0, has_more=True, calendar=Calendar())
