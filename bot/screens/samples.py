"""One of each kind of screen, from made-up games, for the doctor to try on Discord."""

from dataclasses import replace
from datetime import date

from bot.coach import hints, puzzles, reasons, reviews
from bot.engine import Action
from bot.language import Language
from bot.model.calendar import Calendar
from bot.model.contests import Contest, ContestSnapshot, Entrant, Phase
from bot.model.duels import DuelGame, DuelSnapshot, DuelStatus, RuleSet
from bot.model.people import Member, Player
from bot.model.places import Place, SettingsSnapshot
from bot.model.puzzles import Position, Run
from bot.model.rankings import (
    PAGE,
    Entry,
    Leaderboard,
    Period,
    Points,
    Ranking,
    Recap,
    Season,
    Stats,
    Tally,
)
from bot.model.solitaires import (
    Board,
    Comparison,
    History,
    Mode,
    SolitaireGame,
    Standing,
    Status,
)
from bot.screens import (
    board,
    challenge,
    compare,
    duel,
    guide,
    history,
    lessons,
    party,
    privacy,
    puzzle,
    rankings,
    result,
    review,
    settings,
    stats,
)
from bot.transport.screen import Screen

_DECK = "AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C"
_ORDER = tuple(range(1, 17))
_ID, _DAY, _LATER = 1 << 60, date(2026, 9, 30), 1_790_812_800
_NAMES = ("Hearts", "Spades", "Diamonds", "Clubs")


def samples(lang: Language, members: list[Member] | None = None) -> dict[str, Screen]:
    """By the name of each kind. There must be at least two `members`."""
    members = members or [Member(_ID + n, name) for n, name in enumerate(_NAMES)]
    return {
        **_solitaire(lang, members),
        **_learning(lang, members),
        **_together(lang, members),
        **_duels(lang, members),
        **_records(lang, members),
    }


def _game(member: Member, turn: int = 0, placed: int = 16) -> SolitaireGame:
    """The slots are played in order, starting from one that depends on `turn`."""
    moves = (*_ORDER[turn % 16 :], *_ORDER[: turn % 16])[:placed]
    game = SolitaireGame(_ID + turn, 1, member.id, _DECK, moves=moves)
    if placed < len(_ORDER):
        return game
    return replace(game, status=Status.FINISHED, score=game.view.score, par=46, given_away=11.3)


def _solitaire(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me = members[0]
    playing = Board(_game(me, placed=8), Player(), me)
    finished = Board(_game(me, 1), Player(), me)
    daily_game = replace(_game(me), mode=Mode.DAILY, day=_DAY)
    daily = Board(daily_game, Player(), me, standing=Standing(2, 14, 5, _LATER, None))
    return {
        "Board": board.playing(lang, playing, after=_ID),
        "Text board": board.playing(lang, replace(playing, player=Player(as_text=True))),
        "Hint warning": board.hint_warning(lang, playing),
        "Hint": board.hinted(lang, playing.with_hint(), hints.hint(playing.game.view)),
        "Quit question": board.quit_question(lang, playing),
        "Result": result.result(lang, finished),
        "Daily result": result.result(lang, daily),
        "Share card": result.share_card(lang, daily),
        "History": history.history(
            lang, History([finished.game, daily_game], 0, has_more=True, calendar=Calendar())
        ),
    }


def _learning(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me, rival = members[:2]
    mine = Board(_game(me, 1), Player(), me)
    found = reviews.review(mine.game.state)
    worst = found.mistakes[0]
    reason = reasons.explain(worst.view, worst.best, worst.slot)
    coach = reviews.play(mine.game.state.deck).view()
    run = Run(_ID, Position(_DECK, _ORDER[:5]), right=(6,), length=2, best=7)
    solution = puzzles.solution(puzzles.Puzzle(run.position.state, run.right), 12)
    return {
        "Help": guide.help_screen(lang, has_company=True),
        "Rules": guide.solitaire_rules(lang),
        "Lesson": lessons.lesson(lang, 0, as_text=False),
        "Lesson solved": lessons.solved(lang, 0, 13, as_text=False),
        "Review": review.summary(lang, mine, found),
        "Mistake": review.retry(lang, mine, found, 0),
        "Mistake explained": review.answer(lang, mine, found, 0, reason, (worst.best, 0)),
        "Compare": compare.compare(lang, Comparison(mine, _game(rival), rival), coach),
        "Puzzle": puzzle.question(lang, run, as_text=False),
        "Puzzle missed": puzzle.answer(lang, replace(run, picked=12), solution, as_text=False),
    }


def _together(lang: Language, members: list[Member]) -> dict[str, Screen]:
    entrants = {member.id: Entrant(member, Player()) for member in members}
    lobby = Contest(_ID, Mode.PARTY, 1, 1, members[0].id, lang.code, _LATER, rounds=3, minutes=5)
    finished = [replace(_game(m, n), mode=Mode.PARTY) for n, m in enumerate(members)]
    midway = [_game(m, n, placed=16 - n * 3 % 14) for n, m in enumerate(members)]

    def at(phase: Phase, rounds: int, games: list[SolitaireGame]) -> ContestSnapshot:
        played = [
            replace(game, round=n + 1, contest_id=_ID) for n in range(rounds) for game in games
        ]
        return ContestSnapshot(
            replace(lobby, phase=phase, round=rounds), entrants, played, lang.code
        )

    reveal = at(Phase.REVEAL, 2, finished)
    return {
        "Party lobby": party.message(lang, at(Phase.LOBBY, 0, [])),
        "Party scoreboard": party.message(lang, at(Phase.PLAYING, 1, midway)),
        "Party reveal": party.message(lang, reveal),
        "Party result": party.own(lang, reveal, reveal.current[members[1].id]),
        "Party podium": party.message(lang, at(Phase.OVER, 3, finished)),
        "Challenge card": challenge.card(lang, at(Phase.PLAYING, 1, finished)),
    }


def _duels(lang: Language, members: list[Member]) -> dict[str, Screen]:
    first, second = members[:2]
    invited = DuelGame(_ID, 1, 1, first.id, second.id, RuleSet.CASINO, _LATER)
    playing = replace(
        invited, status=DuelStatus.PLAYING, draws=(1, 13, 6, 5, 3, 4), actions=(Action.HIT,) * 2
    )
    over = replace(playing, status=DuelStatus.OVER, actions=playing.actions + (Action.STAND,) * 2)

    def of(game: DuelGame) -> DuelSnapshot:
        return DuelSnapshot(game, {1: first, 2: second}, lang.code, wins={first.id: 2, None: 1})

    return {
        "Duel challenge": duel.table(lang, of(invited)),
        "Duel table": duel.table(lang, of(playing)),
        "Duel panel": duel.panel(lang, of(playing), 1),
        "Duel result": duel.table(lang, of(over)),
        "Duel rules": guide.duel_rules(lang),
    }


def _records(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me = members[0]

    def ranking(most: int, deals: int, size: int) -> Ranking:
        listed = enumerate(members[:size], 1)
        return Ranking([Entry(n, n, m, Points(most - 3 * n, deals)) for n, m in listed], 34)

    season = Season(_DAY.replace(day=1), True, date(2026, 8, 1), date(2026, 10, 1))
    month = ranking(1500, 22, PAGE)
    table = Leaderboard(Period.MONTH, 0, month, me, False, False, lang.code, season)
    recap = Recap(1, 1, lang.code, _DAY, ranking(54, 1, 3), 46, month.entries[:1])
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
    return {
        "Leaderboard": rankings.leaderboard(lang, table),
        "Recap": rankings.recap(lang, recap),
        "Stats": stats.stats(lang, figures),
        "Settings": settings.settings(lang, SettingsSnapshot(Place(1), members[1:], _LATER)),
        "Forget question": privacy.question(lang, me.id),
    }
