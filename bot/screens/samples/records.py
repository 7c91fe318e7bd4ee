"""Samples of tables, statistics and history."""

from dataclasses import replace
from datetime import date

from bot.coach import reasons
from bot.language import Language
from bot.model.calendar import Calendar
from bot.model.people import Member
from bot.model.rankings import (
    PAGE,
    Entry,
    Leaderboard,
    Period,
    Points,
    Ranking,
    Season,
    Stats,
    Tally,
)
from bot.model.solitaires import (
    History,
    Mode,
)
from bot.screens import (
    history,
    rankings,
    stats,
)
from bot.screens.samples.made_up import DAY, game_of
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me = members[0]

    def ranking(most: int, deals: int, size: int) -> Ranking:
        listed = enumerate(members[:size], 1)
        return Ranking([Entry(n, n, m, Points(most - 3 * n, deals)) for n, m in listed], 34)

    season = Season(DAY.replace(day=1), True, date(2026, 8, 1), date(2026, 10, 1))
    month = ranking(1500, 22, PAGE)
    table = Leaderboard(Period.MONTH, 0, month, me, False, False, lang.code, season)
    figures = Stats(
        member=me,
        scores={28: 2, 36: 4, 41: 5, 47: 1},
        hinted=1,
        against_par=-4.2,
        given_away=[9.9, 11.2, 7.4, 8.1, 5.0, 6.2, 3.1, 3.7],
        commonest_mistake=reasons.Kind.BUST,
        streak=5,
        best_streak=12,
        best_run=7,
        duels=Tally(4, 2, 1),
        against_dealer=Tally(3, 5, 0),
        as_text=False,
        is_private=False,
        locale=lang.code,
    )
    games = [game_of(me, 1), replace(game_of(me), mode=Mode.DAILY, day=DAY)]
    return {
        "History": history.history(lang, History(games, 0, has_more=True, calendar=Calendar())),
        "Leaderboard": rankings.leaderboard(lang, table),
        "Stats": stats.stats(lang, figures),
    }
