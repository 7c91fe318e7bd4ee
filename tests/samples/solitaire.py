"""Samples of boards, results, lessons and help."""

from dataclasses import replace

from bot.coach import hints, reviews
from bot.core.markup import Command
from bot.core.members import Member, Player
from bot.core.screen import Screen
from bot.features.admin import presses as admin_presses
from bot.features.admin import screens as privacy
from bot.features.admin.model import Waiting
from bot.features.admin.screens import help_screen, more_help, owner_links
from bot.features.challenge.presses import ChallengeFriends
from bot.features.daily import screens as daily_screens
from bot.features.daily.model import DailyBoard, MonthSoFar, Standing
from bot.features.duel.presses import InviteToDuel
from bot.features.faceoff.presses import OfferFaceOff, OpenFaceOff
from bot.features.faceoff.screens import waiting_button
from bot.features.learn import lesson_screens as guide
from bot.features.learn import lesson_screens as lessons
from bot.features.learn import presses as learn_presses
from bot.features.learn.hint_screens import hint_warning, hinted
from bot.features.solitaire import board_screens as board
from bot.features.solitaire import compare_screens as compare
from bot.features.solitaire import presses
from bot.features.solitaire import result_screens as result
from bot.features.solitaire.model import Board, Comparison, Rival, Status
from bot.features.solitaire.modes import Mode
from bot.features.solitaire.widgets import solitaire_rules
from bot.language import Language
from cogs.challenge import CHALLENGE_MODE
from cogs.daily import DAILY_MODE
from cogs.faceoff import FACE_OFF_MODE
from cogs.party import PARTY_MODE
from tests.samples.made_up import DAY, ID, LATER, PARTS, game_of
from tests.samples.transitions import Transitions

_BOARDS = ["Board", "First board", "Next board", "Hinted board"]
_DAILY_RESULTS = ["Daily result", "Poor daily result", "Late daily result for a manager"]
_LESSONS = ["Lesson", "Lesson 2", "Lesson 3", "Lesson 4"]
TRANSITIONS: Transitions = {
    presses.CompareWith: ["Compare with the coach"],
    ("Compare with the coach", presses.CompareWith): ["Compare"],
    learn_presses.Tips: [],
    admin_presses.MoreHelp: [],
    OpenFaceOff: [],
    InviteToDuel: [],
    OfferFaceOff: [],
    presses.PlaceCard: ["Result", "First result", "Hinted result", *_DAILY_RESULTS],
    ("Hint", presses.PlaceCard): ["Hinted board", "Hinted result"],
    presses.PlaceInChallenge: [
        "Challenge result",
        "Face-off played first",
        "Face-off played second",
    ],
    learn_presses.WarnOfHint: ["Hint warning"],
    learn_presses.Hint: ["Hint"],
    presses.AskToQuit: ["Quit question", "Daily quit question"],
    presses.Quit: ["Game quit"],
    ("Daily quit question", presses.Quit): ["Daily quit"],
    presses.ShowBoard: [*_BOARDS, "Daily board", "Challenge board"],
    presses.PlayAgain: ["Next board"],
    ("Game quit", presses.PlayAgain): ["Board", "First board"],
    ("Result", ChallengeFriends): ["Result after challenging"],
    ("First result", ChallengeFriends): ["First result after challenging"],
    learn_presses.PickInLesson: ["Lesson solved", "Blackjack lesson solved", "Last lesson solved"],
    learn_presses.ShowLesson: _LESSONS,
    presses.StartSolitaire: [],
    presses.Compare: [],
    presses.SolitaireRules: [],
    learn_presses.Learn: [],
    admin_presses.Forget: [],
    admin_presses.Keep: [],
}
_NAMES = "cup daily duel forget-me game-night help history leaderboard party puzzle settings"
_COMMANDS = [
    Command(name, "Start a game, or learn how to play", ID + number)
    for number, name in enumerate([*_NAMES.split(), "solitaire", "stats", "unrank"])
]
_REGULAR = Player(games=10)


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me, rival = members[:2]
    your_turn = waiting_button(lang, ID, rival)
    return {
        **_free_games(lang, me),
        **_dailies(lang, me),
        **_against_others(lang, me, rival),
        **{name: lessons.lesson(lang, n, as_text=False) for n, name in enumerate(_LESSONS)},
        "Lesson missed": lessons.lesson(lang, 3, as_text=False, missed=True),
        "Lesson solved": lessons.solved(lang, 0, 13, as_text=False),
        "Blackjack lesson solved": lessons.solved(lang, 1, 6, as_text=False),
        "Last lesson solved": lessons.solved(lang, 3, 17, as_text=False),
        "Help": help_screen(
            lang,
            "Blackjack Bot",
            Waiting(True, True, [[daily_screens.play_daily(lang)], [your_turn]]),
            _COMMANDS,
            owner_links(lang, "https://example.com", [ID]),
            PARTS,
        ),
        "Which game": privacy.which_game(lang, rival.id, PARTS),
        "More help": more_help(lang, _COMMANDS, PARTS, has_company=True),
        "Tips": guide.tips(lang),
        "Rules": solitaire_rules(lang, PARTS),
        "Forget question": privacy.question(lang, me.id),
    }


def _free_games(lang: Language, me: Member) -> dict[str, Screen]:
    playing = Board(game_of(me, placed=8), _REGULAR, me)
    first = Board(game_of(me, placed=0), Player(), me)
    good, poor = (
        Board(replace(game_of(me), is_best=True, usual=40, new_usual=41), _REGULAR, me),
        Board(game_of(me, 1), Player(), me),
    )

    def after_challenging(ended: Board) -> Screen:
        game = replace(ended.game, contest_id=ID)
        return result.result(lang, replace(ended, game=game), PARTS, is_public=True)

    return {
        "Board": board.playing(lang, playing, PARTS),
        "First board": board.playing(lang, first, PARTS),
        "First board, later": board.playing(lang, replace(playing, player=Player()), PARTS),
        "Next board": board.playing(lang, replace(first, player=_REGULAR, follows=ID), PARTS),
        "Text board": board.playing(lang, replace(playing, player=Player(as_text=True)), PARTS),
        "Hint warning": hint_warning(lang, playing),
        "Hint": hinted(lang, _hinted(playing), hints.hint(playing.game.view)),
        "Hinted board": board.playing(lang, _hinted(playing), PARTS),
        "Quit question": board.quit_question(lang, playing),
        "Game quit": result.result(lang, _quit(playing), PARTS),
        "Result": result.result(lang, good, PARTS),
        "First result": result.result(lang, poor, PARTS),
        "Hinted result": result.result(lang, _hinted(good), PARTS),
        "Result after challenging": after_challenging(good),
        "First result after challenging": after_challenging(poor),
    }


def _dailies(lang: Language, me: Member) -> dict[str, Screen]:
    playing = Board(replace(game_of(me, placed=8), mode=DAILY_MODE, day=DAY), Player(), me)
    game = replace(game_of(me), mode=DAILY_MODE, day=DAY, par=49, usual=40)
    standing = Standing(2, 14, 21, LATER, None, month=MonthSoFar(86, 5, me, 12))
    ended = DailyBoard(game, _REGULAR, me, standing=standing)
    poor = replace(game_of(me, 1), mode=DAILY_MODE, day=DAY, par=49, usual=40)
    poor_day = replace(standing, rank=14, streak=8, month=MonthSoFar(10, 11, me, 34))
    spent = DailyBoard(
        _quit(playing).game, Player(), me, standing=Standing(None, 14, 0, LATER, None)
    )
    late = replace(
        ended,
        game=replace(game, missed_season=True),
        standing=Standing(12, 140, 15, None, None, offers_recap=True),
    )
    return {
        "Daily board": board.playing(
            lang, playing, PARTS, notice=daily_screens.opened_day(lang, playing)
        ),
        "Daily quit question": board.quit_question(lang, playing),
        "Daily quit": result.result(lang, spent, PARTS),
        "Poor daily result": result.result(
            lang, replace(ended, game=poor, standing=poor_day), PARTS
        ),
        "Daily result": result.result(lang, ended, PARTS),
        "Late daily result for a manager": result.result(lang, late, PARTS),
        "Share card": daily_screens.share_card(lang, ended),
    }


def _against_others(lang: Language, me: Member, rival: Member) -> dict[str, Screen]:
    def of(mode: Mode, placed: int, score: int | None = None) -> Board:
        game = replace(game_of(me, placed=placed), mode=mode, contest_id=ID)
        against = None if mode is PARTY_MODE else Rival(rival, score)
        return Board(game, _REGULAR, me, LATER, rounds=3, rival=against)

    party, finished = of(PARTY_MODE, 12), Board(game_of(me, 1), _REGULAR, me)
    coach = reviews.play(finished.game.state.deck).view()
    return {
        "Board in a party": board.playing(lang, party, PARTS),
        "First board in a party": board.playing(lang, replace(party, player=Player()), PARTS),
        "Idle board in a party": board.playing(lang, replace(party, cut_at=LATER), PARTS),
        "Challenge board": board.playing(lang, of(CHALLENGE_MODE, 12, 42), PARTS),
        "Challenge result": result.result(lang, of(CHALLENGE_MODE, 16, 42), PARTS),
        "Face-off board": board.playing(lang, of(FACE_OFF_MODE, 12), PARTS),
        "Face-off played first": result.result(lang, of(FACE_OFF_MODE, 16), PARTS),
        "Face-off played second": result.result(lang, of(FACE_OFF_MODE, 16, 46), PARTS),
        "Compare": compare.compare(lang, Comparison(finished, game_of(rival), rival), None),
        "Compare with the coach": compare.compare(
            lang, Comparison(finished, game_of(rival), rival), coach
        ),
    }


def _quit(playing: Board) -> Board:
    return replace(playing, game=replace(playing.game, status=Status.QUIT))


def _hinted(found: Board) -> Board:
    return replace(found, game=replace(found.game, hinted=True))
